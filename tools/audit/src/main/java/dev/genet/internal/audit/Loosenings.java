package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what a later enclave accepts, offers or lets out that an earlier one did not. */
final class Loosenings {
  private Loosenings() {}

  static List<String> between(Enclave before, Enclave after) {
    Boundary was = before.boundary;
    Boundary is = after.boundary;
    List<String> found = new ArrayList<>();
    Map<String, Stream<?>> additions = new LinkedHashMap<>();
    additions.put(
        "new flow of the host: ",
        added(FlowKind.entering(is), FlowKind.entering(was)).map(kind -> kind.type));
    additions.put(
        "new flow of the enclave: ",
        added(FlowKind.leaving(is), FlowKind.leaving(was)).map(kind -> kind.type));
    additions.put("new entry method: ", added(is.methods(), was.methods()));
    additions.put("new callback method: ", added(is.callbackMethods(), was.callbackMethods()));
    additions.put("new shared static: ", added(is.sharedStatics(), was.sharedStatics()));
    if (before.origin.taintLevel() > after.origin.taintLevel()) {
      found.add("taint tracking lowered to " + String.join("", after.origin.rulesNamed("Taint")));
    } else if (before.origin.taintLevel() >= 0) {
      additions.put(
          "new declassifier: ",
          added(after.origin.rulesNamed("Declassify"), before.origin.rulesNamed("Declassify")));
      additions.put(
          "no longer secret: ",
          added(before.origin.rulesNamed("Secret"), after.origin.rulesNamed("Secret")));
    }
    additions.put(
        "new native library: ", added(nativeLibrariesOf(after), nativeLibrariesOf(before)));
    additions.put("new way to the host's log: ", added(loggersOf(after), loggersOf(before)));
    if (after.logs != null) {
      Logs earlier =
          Objects.requireNonNullElse(before.logs, new Logs(Map.of(), List.of(), List.of()));
      additions.put("finer logging: ", after.logs.finerThan(earlier));
    }
    additions.put("new setting: ", added(is.settings(), was.settings()));
    additions.put("new owner: ", added(is.owners(), was.owners()));
    additions.put(
        "new insecure option: ", added(after.insecureOptions(), before.insecureOptions()));
    additions.put(
        "mount accepts a former key: ", added(after.jail.formerKeys(), before.jail.formerKeys()));
    additions.put("new mount: ", added(after.jail.mounts(), before.jail.mounts()));
    additions.put(
        "shield removed or replaced: ", added(was.shields().values(), is.shields().values()));
    additions.forEach((title, things) -> things.forEach(thing -> found.add(title + thing)));
    if (is.byteLimit() > was.byteLimit() || is.objectLimit() > was.objectLimit()) {
      found.add(
          "limits raised to " + is.byteLimit() + " bytes and " + is.objectLimit() + " objects");
    }
    if (after.jail.strength() < before.jail.strength()) {
      found.add("back end weakened to " + after.jail.backend());
    }
    if (after.jail.securityVersion() < before.jail.securityVersion()) {
      found.add("security version lowered to " + after.jail.securityVersion());
    }
    if (after.jail.oldestSecurityVersion() < before.jail.oldestSecurityVersion()) {
      found.add("oldest accepted version lowered to " + after.jail.oldestSecurityVersion());
    }
    if (was.withholdMessages() && !is.withholdMessages()) {
      found.add("exceptions leave with their messages, and printed text leaves");
    }
    found.addAll(LoosenedInputs.between(before.inputs, after.inputs));
    return found;
  }

  private static List<String> loggersOf(Enclave enclave) {
    return Powers.usesIn(enclave).getOrDefault(Powers.LOGS, Map.of()).keySet().stream()
        .map(method -> method.substring(0, method.indexOf('#')))
        .distinct()
        .toList();
  }

  /** The application's, whether a rule names them or a JAR holds them. */
  private static List<String> nativeLibrariesOf(Enclave enclave) {
    return Stream.concat(
            enclave.nativeResources.stream(),
            enclave.verdict.runtime().keySet().stream()
                .filter(name -> name.startsWith("runtime/native/")))
        .toList();
  }

  static <T> Stream<T> added(Collection<T> now, Collection<T> before) {
    Set<T> known = new HashSet<>(before);
    return now.stream().filter(thing -> !known.contains(thing));
  }
}
