package dev.genet.system.manual;

import dev.genet.kit.harness.App;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.filefilter.NameFileFilter;
import org.apache.commons.io.filefilter.SuffixFileFilter;

/** The checkout's own files, without what a build wrote. */
final class Sources {
  private Sources() {}

  static List<Path> endingIn(String... suffixes) {
    return FileUtils.listFiles(
            App.CHECKOUT.toFile(),
            new SuffixFileFilter(suffixes),
            new NameFileFilter("target", ".git", ".m2").negate())
        .stream()
        .map(File::toPath)
        .sorted()
        .toList();
  }
}
