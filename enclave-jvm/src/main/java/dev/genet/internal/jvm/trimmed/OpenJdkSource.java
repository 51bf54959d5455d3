package dev.genet.internal.jvm.trimmed;

import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** The one release of OpenJDK that the patches fit, as Debian packs it. */
final class OpenJdkSource {
  static final int BUILD_NUMBER = 10;
  static final String SHA_256 = "7a61915b168dfb9b45413140d78e38dc5b5250d99d1d99fef7136bf9fd45a07c";

  /** Only the name under which Debian's snapshots keep the file. */
  private static final String SHA_1 = "0622f36af51bdaced7aa60c6b74f2a6fe8b80efb";

  private static final String FILE = "openjdk-17_17.0.19+" + BUILD_NUMBER + ".orig.tar.xz";
  private static final String IN_POOL = "main/o/openjdk-17/" + FILE;

  /**
   * The pools drop a version once no release of Debian uses it. The archive takes over the last
   * versions of a retired release, and the snapshots, which are slow, keep every file.
   */
  static final Download TARBALL =
      new Download(
          FILE,
          SHA_256,
          List.of(
              URI.create("http://deb.debian.org/debian/pool/" + IN_POOL),
              URI.create("http://deb.debian.org/debian-security/pool/updates/" + IN_POOL),
              URI.create("http://archive.debian.org/debian/pool/" + IN_POOL),
              URI.create("https://snapshot.debian.org/file/" + SHA_1)),
          "Get "
              + FILE
              + " from a Debian mirror or snapshot.debian.org, and name it with --source.");

  private OpenJdkSource() {}

  static void check(Path tarball) {
    try {
      TARBALL.check(tarball);
    } catch (IOException e) {
      throw TextFiles.unreadable(tarball, e);
    }
  }
}
