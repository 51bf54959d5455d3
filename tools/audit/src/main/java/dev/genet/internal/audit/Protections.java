package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.List;

/** What a release goes without, although its signer may well have meant that. */
final class Protections {
  private Protections() {}

  /** Each goes on from "lacks". */
  static List<String> lackingIn(Enclave enclave) {
    List<String> lacks = new ArrayList<>();
    String backend = enclave.jail.backend();
    if (!backend.equals("sgx")) {
      lacks.add(
          "hardware protection: its back end is "
              + backend
              + ", so root and the operating system can read and change its memory.");
    }
    if (enclave.classes.values().stream().noneMatch(ClassFile::isWoven)) {
      lacks.add(
          "taint tracking: nothing stops its code from returning, printing or logging a secret.");
    }
    List<String> unshielded =
        enclave.boundary.methods().stream()
            .map(Member::owner)
            .filter(owner -> FlowKind.ofAdapter(owner) == null)
            .filter(owner -> !enclave.boundary.shields().containsKey(owner))
            .distinct()
            .toList();
    if (!unshielded.isEmpty()) {
      lacks.add(
          "a shield for "
              + String.join(", ", unshielded)
              + ": the host sees its arguments and results, unless its own code encrypts them.");
    }
    return lacks;
  }
}
