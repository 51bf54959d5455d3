package dev.genet.internal.partitioner.deploy;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Where a kind of archive keeps its class path.
 *
 * @param classes what precedes the name of one of the archive's own classes or resources
 * @param libraries the names of its nested JARs
 * @param ordered whether those are searched in the archive's order
 * @param isResourceAtTop which files outside {@code classes} are resources all the same
 */
public record Layout(
    String classes, Pattern libraries, boolean ordered, Predicate<String> isResourceAtTop) {
  /** What runs a JAR as a job may put the JARs in its {@code lib/} on the class path. */
  static final Layout JAR = new Layout("", "lib/[^/]+\\.jar");

  private static final Layout WAR = new Layout("WEB-INF/classes/", "WEB-INF/lib/[^/]+\\.jar");

  public Layout(String classes, String libraries) {
    this(classes, Pattern.compile(libraries), false, file -> false);
  }

  static Layout of(Zip archive) {
    List<String> files = archive.files();
    boolean named = archive.path.toString().toLowerCase(Locale.ROOT).endsWith(".war");
    return ArchiveFormat.installed().stream()
        .flatMap(format -> format.layoutOf(files).stream())
        .findFirst()
        .orElse(named || WAR.isUsedBy(files) ? WAR : JAR);
  }

  public boolean isLibrary(String file) {
    return libraries.matcher(file).matches();
  }

  public boolean isUsedBy(List<String> files) {
    return files.stream().anyMatch(file -> file.startsWith(classes) || isLibrary(file));
  }
}
