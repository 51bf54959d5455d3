package dev.genet.internal.partitioner.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spring Boot's layers.idx. Its tools extract no archive that has a file in no layer. */
final class LayerIndex {
  private static final List<String> PLACES = List.of("BOOT-INF/layers.idx", "WEB-INF/layers.idx");
  private static final Pattern MEMBER = Pattern.compile("(?m)^  - \"(.*)\"$");

  private LayerIndex() {}

  /** The archive's index by its name, if it must change. The last layer takes what none has. */
  static Map<String, byte[]> covering(Zip archive, Set<String> files) {
    Map<String, byte[]> changed = new HashMap<>();
    for (String place : PLACES.stream().filter(archive::has).toList()) {
      String index = new String(archive.read(place), UTF_8);
      List<String> members = MEMBER.matcher(index).results().map(line -> line.group(1)).toList();
      String missing =
          files.stream()
              .filter(file -> members.stream().noneMatch(member -> covers(member, file)))
              .map(file -> "  - \"" + file + "\"\n")
              .collect(Collectors.joining());
      if (!missing.isEmpty()) {
        changed.put(place, (index.stripTrailing() + "\n" + missing).getBytes(UTF_8));
      }
    }
    return changed;
  }

  private static boolean covers(String member, String file) {
    return member.endsWith("/") ? file.startsWith(member) : file.equals(member);
  }
}
