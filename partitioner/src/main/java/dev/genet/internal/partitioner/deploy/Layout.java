package dev.genet.internal.partitioner.deploy;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Where a kind of archive keeps its class path. */
enum Layout {
  /** Hadoop puts the JARs in a job's {@code lib/} on its class path. */
  JAR("", "lib/[^/]+\\.jar"),

  /** Spring Boot's executable WARs keep their container in {@code lib-provided/}. */
  WAR("WEB-INF/classes/", "WEB-INF/lib(-provided)?/[^/]+\\.jar"),

  BOOT("BOOT-INF/classes/", "BOOT-INF/lib/[^/]+\\.jar");

  /** What precedes the name of one of the archive's own classes or resources. */
  final String classes;

  private final Pattern libraries;

  Layout(String classes, String libraries) {
    this.classes = classes;
    this.libraries = Pattern.compile(libraries);
  }

  static Layout of(Zip archive) {
    if (BOOT.isUsedBy(archive.files())) {
      return BOOT;
    }
    boolean named = archive.path.toString().toLowerCase(Locale.ROOT).endsWith(".war");
    return named || WAR.isUsedBy(archive.files()) ? WAR : JAR;
  }

  boolean isLibrary(String file) {
    return libraries.matcher(file).matches();
  }

  private boolean isUsedBy(List<String> files) {
    return files.stream().anyMatch(file -> file.startsWith(classes) || isLibrary(file));
  }
}
