package dev.genet.internal.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the launcher is told to grant. */
record Jail(List<String> lines) {
  private static final List<String> BY_STRENGTH = List.of("gramine-direct", "process", "sgx");
  private static final Pattern MOUNT =
      Pattern.compile("(?s)(plain|read-only|trusted|encrypted) .*");
  private static final List<Path> OWN_SYSTEM =
      Stream.of("/dev", "/proc", "/sys", "/genet").map(Path::of).toList();

  static Jail in(Path folder) throws IOException {
    return of(Files.readString(folder.resolve("runtime/genet/jail.txt")));
  }

  /** Like the launcher, it ends a line only at a line feed. */
  static Jail of(String orders) throws IOException {
    List<String> lines = List.of(orders.replaceFirst("\n\\z", "").split("\n", -1));
    if (!lines.get(0).equals("genet-jail 1")) {
      throw new IOException("a later Genet wrote its jail");
    }
    return new Jail(lines);
  }

  String backend() {
    return valueOf("backend", "none");
  }

  int strength() {
    return BY_STRENGTH.indexOf(backend());
  }

  /** Empty in a folder from before the launcher checked it. */
  String mrsigner() {
    return valueOf("mrsigner", "");
  }

  int product() {
    return Integer.parseInt(valueOf("product", "0"));
  }

  int securityVersion() {
    return Integer.parseInt(valueOf("security", "0"));
  }

  /** The oldest security version whose sealed data and mounts are accepted. */
  int oldestSecurityVersion() {
    return Integer.parseInt(valueOf("oldest", "0"));
  }

  String version() {
    String oldest = oldestSecurityVersion() == 0 ? "" : ", oldest " + oldestSecurityVersion();
    return "product " + product() + ", security " + securityVersion() + oldest;
  }

  List<String> mounts() {
    return lines.stream().filter(MOUNT.asMatchPredicate()).toList();
  }

  /** Each mount that takes over the files of a former key, with that key. */
  List<String> formerKeys() {
    List<String> found = new ArrayList<>();
    String mount = "";
    for (String line : lines) {
      mount = MOUNT.matcher(line).matches() ? line : mount;
      if (line.startsWith("former-key ")) {
        found.add(mount + ", from " + line.substring("former-key ".length()));
      }
    }
    return found;
  }

  List<OrderedMount> orderedMounts() {
    List<OrderedMount> mounts = new ArrayList<>();
    for (String line : lines) {
      String[] words = line.split(" ", 2);
      int last = mounts.size() - 1;
      if (MOUNT.matcher(line).matches()) {
        mounts.add(new OrderedMount(words[0], words[1], true, new HashMap<>()));
      } else if (line.matches("(former-)?key .*") && last >= 0) {
        OrderedMount mount = mounts.get(last);
        mounts.set(
            last,
            new OrderedMount(
                mount.kind(), mount.spelling(), line.startsWith("former"), mount.files()));
      } else if (line.startsWith("file ") && last >= 0) {
        String[] digestAndName = (words[1].contains(" ") ? words[1] : words[1] + " ").split(" ", 2);
        mounts.get(last).files().merge(digestAndName[1], digestAndName[0], String::concat);
      }
    }
    return mounts;
  }

  /** Gramine gets an insecure key file as it gets a plain mount. */
  Optional<OrderedMount> keyFile() {
    return Optional.of(valueOf("key-file", ""))
        .filter(path -> !path.isEmpty())
        .map(path -> new OrderedMount("plain", path, false, Map.of()));
  }

  /** What no build orders, and what would let the host in. */
  List<String> problems() {
    // The launcher stops at an empty line or a zero byte, and keeps 16 bits of a number.
    if (!lines.stream().allMatch(Jail::isWellFormed)) {
      return List.of("jail.txt has a line that the launcher would read otherwise than it looks.");
    }
    List<String> problems = new ArrayList<>();
    List<OrderedMount> mounts = orderedMounts();
    for (int i = 0; i < mounts.size(); i++) {
      OrderedMount mount = mounts.get(i);
      Path path = Path.of(mount.spelling()).normalize();
      if (path.startsWith("..")
          || (path.isAbsolute() && OWN_SYSTEM.stream().anyMatch(mount::meets))) {
        problems.add("The mount " + mount.spelling() + " covers the enclave's own system.");
      } else if (mounts.subList(0, i).stream().map(OrderedMount::inside).anyMatch(mount::meets)) {
        problems.add("The mount " + mount.spelling() + " overlaps another.");
      }
    }
    problems.addAll(covering(LoaderPlaces.USUAL));
    return problems;
  }

  List<String> covering(LoaderPlaces places) {
    return Stream.concat(orderedMounts().stream(), keyFile().stream())
        .flatMap(places::problemsWith)
        .toList();
  }

  private static boolean isWellFormed(String line) {
    String[] words = line.split(" ", 2);
    return words.length == 2
        && !words[1].isEmpty()
        && line.chars().allMatch(character -> character >= ' ')
        && switch (words[0]) {
          case "backend" -> BY_STRENGTH.contains(words[1]);
          case "product", "security", "oldest" ->
              words[1].matches("\\d{1,5}") && Integer.parseInt(words[1]) <= Character.MAX_VALUE;
          default -> true;
        };
  }

  List<String> insecureOptions() {
    return lines.contains("insecure partial-jail") ? List.of("insecurePartialJail") : List.of();
  }

  private String valueOf(String word, String fallback) {
    return lines.stream()
        .filter(line -> line.startsWith(word + " "))
        .map(line -> line.substring(word.length() + 1))
        .reduce((earlier, last) -> last)
        .orElse(fallback);
  }
}
