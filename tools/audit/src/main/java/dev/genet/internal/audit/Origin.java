package dev.genet.internal.audit;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What provenance.json says went into a build. The signer vouches for it; no class file can. */
record Origin(
    int formatVersion,
    @Nullable Subject application,
    Map<String, List<String>> rules,
    Input genet,
    Input jdk,
    List<Input> classPath,
    Map<Integer, String> jdkCodecs) {
  /** The paper's default sources are listed like those of a rule. */
  List<String> rulesNamed(String name) {
    return rules.getOrDefault(name, List.of());
  }

  boolean hasTrimmedJvm() {
    return rulesNamed("Jvm").stream().anyMatch(rule -> rule.startsWith("trimmed"));
  }

  /** The greater, the more flows are tracked. */
  int taintLevel() {
    return rulesNamed("Taint").stream()
        .mapToInt(List.of("explicit", "implicit")::indexOf)
        .max()
        .orElse(-1);
  }

  /** An earlier release recorded none. */
  record Subject(String input, @Nullable String coordinates, @Nullable String commit) {}

  record Input(
      String name,
      @Nullable String coordinates,
      String sha256,
      List<String> classes,
      Map<String, String> licences) {}
}
