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

/**
 * What sets a later enclave apart from an earlier one. The keys of its JSON are these names.
 *
 * @param entered classes, members of the classes that both have, and resources
 * @param loosened what the later one accepts, offers or lets out that the earlier did not
 */
public record Difference(
    Totals before,
    Totals after,
    List<String> entered,
    List<String> left,
    List<String> changed,
    List<String> loosened) {
  public record Totals(String signer, long classes, long methods) {}

  public static Difference between(Enclave before, Enclave after) {
    List<String> changed = new ArrayList<>();
    after.classes.forEach(
        (name, now) -> {
          ClassFile earlier = before.classes.get(name);
          if (earlier != null && !after.sharesWith(before, name)) {
            changesIn(earlier, now).forEach(changed::add);
          }
        });
    after.resources.forEach(
        (name, digest) -> {
          if (!before.resources.getOrDefault(name, digest).equals(digest)) {
            changed.add(name);
          }
        });
    Map<String, String> runtimeBefore = before.verdict.runtime();
    after
        .verdict
        .runtime()
        .forEach(
            (name, digest) -> {
              if (!runtimeBefore.getOrDefault(name, digest).equals(digest)) {
                changed.add(name);
              }
            });
    return new Difference(
        totalsOf(before),
        totalsOf(after),
        onlyIn(after, before),
        onlyIn(before, after),
        changed,
        loosened(before, after));
  }

  public boolean hasGrown() {
    return !entered.isEmpty() || !loosened.isEmpty();
  }

  private static Totals totalsOf(Enclave enclave) {
    return new Totals(enclave.verdict.signer(), enclave.classCount(), enclave.methodCount());
  }

  private static Stream<String> changesIn(ClassFile earlier, ClassFile now) {
    Stream<Member> methods =
        now.kept()
            .filter(method -> hasCode(earlier, method))
            .filter(
                method ->
                    !earlier.codeOf(method).text().equals(now.codeOf(method).text())
                        || !earlier.detailsOf(method).equals(now.detailsOf(method)));
    Stream<Member> fields =
        now.fields.keySet().stream()
            .filter(
                field ->
                    earlier.declares(field)
                        && !earlier.detailsOf(field).equals(now.detailsOf(field)));
    boolean moved = !earlier.directSupertypes().toList().equals(now.directSupertypes().toList());
    return Stream.concat(
        Stream.ofNullable(moved ? now.name() : null),
        Stream.concat(methods, fields).map(Member::toString));
  }

  private static boolean hasCode(ClassFile type, Member method) {
    return type.declares(method) && !type.isTrap(method);
  }

  private static List<String> onlyIn(Enclave one, Enclave other) {
    List<String> names = new ArrayList<>();
    one.classes.forEach(
        (name, type) -> {
          ClassFile counterpart = other.classes.get(name);
          if (counterpart == null) {
            names.add(name);
          } else if (!one.sharesWith(other, name)) {
            type.kept()
                .filter(method -> !hasCode(counterpart, method))
                .forEach(method -> names.add(method.toString()));
            added(type.fields.keySet(), counterpart.fields.keySet())
                .forEach(field -> names.add(field.toString()));
          }
        });
    added(one.resources.keySet(), other.resources.keySet()).forEach(names::add);
    added(one.verdict.runtime().keySet(), other.verdict.runtime().keySet()).forEach(names::add);
    return names;
  }

  private static List<String> loosened(Enclave before, Enclave after) {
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

  private static <T> Stream<T> added(Collection<T> now, Collection<T> before) {
    Set<T> known = new HashSet<>(before);
    return now.stream().filter(thing -> !known.contains(thing));
  }
}
