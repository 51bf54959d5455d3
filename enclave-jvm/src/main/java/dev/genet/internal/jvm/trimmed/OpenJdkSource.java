package dev.genet.internal.jvm.trimmed;

import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.classpath.JdkTarget;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The releases of OpenJDK that the patches fit, as Debian packs them. */
enum OpenJdkSource {
  JDK_17(
      JdkTarget.JDK_17,
      "17.0.19",
      10,
      "7a61915b168dfb9b45413140d78e38dc5b5250d99d1d99fef7136bf9fd45a07c",
      "0622f36af51bdaced7aa60c6b74f2a6fe8b80efb",
      " -nmt"),
  JDK_25(
      JdkTarget.JDK_25,
      "25.0.5",
      8,
      "bacc6c3e249011cbb759e90af568b647b1c4ae1581f6248974f53e5a549ed7a7",
      "193cea1f3dd9b4af81c049b322e698ed182c6f7b",
      "");

  final JdkTarget target;
  final int buildNumber;
  final String sha256;

  /** The features that only this release can leave out, as its configure script takes them. */
  final String alsoLeftOut;

  private final String version;

  /** Only the name under which Debian's snapshots keep the file. */
  private final String sha1;

  OpenJdkSource(
      JdkTarget target,
      String version,
      int buildNumber,
      String sha256,
      String sha1,
      String alsoLeftOut) {
    this.target = target;
    this.version = version;
    this.buildNumber = buildNumber;
    this.sha256 = sha256;
    this.sha1 = sha1;
    this.alsoLeftOut = alsoLeftOut;
  }

  static Optional<OpenJdkSource> of(JdkTarget target) {
    return Stream.of(values()).filter(source -> source.target == target).findFirst();
  }

  /**
   * The pools drop a version once no release of Debian uses it. The archive takes over the last
   * versions of a retired release, and the snapshots, which are slow, keep every file.
   */
  Download tarball() {
    String name = "openjdk-" + target.release();
    String file = name + "_" + version + "+" + buildNumber + ".orig.tar.xz";
    String inPool = "main/o/" + name + "/" + file;
    return new Download(
        file,
        sha256,
        List.of(
            URI.create("http://deb.debian.org/debian/pool/" + inPool),
            URI.create("http://deb.debian.org/debian-security/pool/updates/" + inPool),
            URI.create("http://archive.debian.org/debian/pool/" + inPool),
            URI.create("https://snapshot.debian.org/file/" + sha1)),
        "Get " + file + " from a Debian mirror or snapshot.debian.org, and name it with --source.");
  }

  void check(Path copy) {
    try {
      tarball().check(copy);
    } catch (IOException e) {
      throw TextFiles.unreadable(copy, e);
    }
  }
}
