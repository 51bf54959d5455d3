package dev.genet.internal.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the launcher is told to grant. */
record Jail(List<String> lines) {
  private static final List<String> BY_STRENGTH = List.of("gramine-direct", "process", "sgx");

  static Jail in(Path folder) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("runtime/genet/jail.txt"));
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

  int securityVersion() {
    return Integer.parseInt(valueOf("security", "0"));
  }

  /** The oldest security version whose sealed data and mounts are accepted. */
  int oldestSecurityVersion() {
    return Integer.parseInt(valueOf("oldest", "0"));
  }

  String version() {
    String oldest = oldestSecurityVersion() == 0 ? "" : ", oldest " + oldestSecurityVersion();
    return "product " + valueOf("product", "0") + ", security " + securityVersion() + oldest;
  }

  List<String> mounts() {
    return lines.stream()
        .filter(line -> line.matches("(?s)(plain|read-only|trusted|encrypted) .*"))
        .toList();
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
