package dev.genet.internal.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.partitioner.deploy.ArchiveFormat;
import dev.genet.internal.partitioner.deploy.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spring Boot's executable JARs and WARs. */
public final class BootArchives implements ArchiveFormat {
  /**
   * Repackaging leaves the application's META-INF at the top. The services there are Boot's own.
   */
  private static final Layout JAR =
      new Layout(
          "BOOT-INF/classes/",
          Pattern.compile("BOOT-INF/lib/[^/]+\\.jar"),
          true,
          file -> file.startsWith("META-INF/") && !file.startsWith("META-INF/services/"));

  /** It keeps its container in {@code lib-provided/}. */
  private static final Layout WAR =
      new Layout("WEB-INF/classes/", "WEB-INF/lib(-provided)?/[^/]+\\.jar");

  private static final List<String> PLACES = List.of("BOOT-INF/layers.idx", "WEB-INF/layers.idx");
  private static final Pattern MEMBER = Pattern.compile("(?m)^  - \"(.*)\"$");

  @Override
  public Optional<Layout> layoutOf(List<String> files) {
    if (JAR.isUsedBy(files)) {
      return Optional.of(JAR);
    }
    return files.stream()
            .anyMatch(file -> file.startsWith("WEB-INF/lib-provided/") && WAR.isLibrary(file))
        ? Optional.of(WAR)
        : Optional.empty();
  }

  /** Boot's tools extract no archive that has a file in no layer. The last takes what none has. */
  @Override
  public Map<String, byte[]> indexes(
      Function<String, Optional<byte[]>> archive, Set<String> written) {
    Map<String, byte[]> changed = new HashMap<>();
    for (String place : PLACES) {
      archive
          .apply(place)
          .flatMap(index -> covering(new String(index, UTF_8), written))
          .ifPresent(index -> changed.put(place, index.getBytes(UTF_8)));
    }
    return changed;
  }

  private static Optional<String> covering(String index, Set<String> files) {
    List<String> members = MEMBER.matcher(index).results().map(line -> line.group(1)).toList();
    String missing =
        files.stream()
            .filter(file -> members.stream().noneMatch(member -> covers(member, file)))
            .map(file -> "  - \"" + file + "\"\n")
            .collect(Collectors.joining());
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(index.stripTrailing() + "\n" + missing);
  }

  private static boolean covers(String member, String file) {
    return member.endsWith("/") ? file.startsWith(member) : file.equals(member);
  }
}
