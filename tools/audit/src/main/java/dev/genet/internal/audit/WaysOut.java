package dev.genet.internal.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which methods of the program lead out of the enclave: to a log, the console, a file, the host's
 * objects or native code. It goes by names and by the class hierarchy, and not through the JDK.
 */
final class WaysOut {
  private static final Pattern PRINTS =
      Pattern.compile(
          "java\\.io\\.PrintStream#(print.*|write.*|format|append)|java\\.lang\\.Throwable#printStackTrace");

  /** {@code chain} ends with the way out itself. */
  record Way(String kind, List<Member> chain) {}

  private final Enclave enclave;
  private final Set<Member> callbacks;
  private final Set<String> declassifiers;
  private final Map<Member, Way> ways = new HashMap<>();

  WaysOut(Enclave enclave) {
    this.enclave = enclave;
    callbacks =
        enclave.boundary.callbackMethods().stream()
            .map(enclave::resolve)
            .collect(Collectors.toSet());
    declassifiers = Set.copyOf(enclave.origin.rulesNamed("Declassify"));
    Map<Member, List<Member>> callers = new LinkedHashMap<>();
    for (ClassFile type : enclave.programClasses().toList()) {
      for (Member method : type.kept().toList()) {
        type.codeOf(method).references.stream()
            .map(Listing.Reference::target)
            .filter(Member::isMethod)
            .forEach(
                target -> callers.computeIfAbsent(target, key -> new ArrayList<>()).add(method));
      }
    }
    Map<Member, List<Member>> byDeclaration = new HashMap<>();
    Queue<Member> pending = new ArrayDeque<>();
    callers.forEach(
        (target, from) -> {
          Member declared = enclave.resolve(target);
          byDeclaration.computeIfAbsent(declared, key -> new ArrayList<>()).addAll(from);
          String kind = kindOf(target, declared);
          if (kind != null
              && ways.putIfAbsent(declared, new Way(kind, List.of(declared))) == null) {
            pending.add(declared);
          }
        });
    while (!pending.isEmpty()) {
      Member callee = pending.remove();
      Way rest = Objects.requireNonNull(ways.get(callee));
      for (Member caller : byDeclaration.getOrDefault(callee, List.of())) {
        Way way =
            new Way(rest.kind(), Stream.concat(Stream.of(caller), rest.chain().stream()).toList());
        withOverridden(caller)
            .filter(one -> ways.putIfAbsent(one, way) == null)
            .forEach(pending::add);
      }
    }
  }

  /** The shortest way out from a call of this method, if it has any. */
  @Nullable Way from(Member called) {
    return ways.get(enclave.resolve(called));
  }

  private Stream<Member> withOverridden(Member method) {
    return method.isConstructor()
        ? Stream.of(method)
        : enclave.supertypesOf(method.owner()).stream()
            .filter(owner -> !enclave.isForeign(owner))
            .map(method::in);
  }

  private @Nullable String kindOf(Member target, Member declared) {
    ClassFile owner = enclave.classes.get(declared.owner());
    if (Powers.writesToLog(enclave, target)) {
      return "logs";
    } else if (PRINTS.matcher(declared.owner() + "#" + declared.name()).matches()) {
      return "prints";
    } else if (callbacks.contains(declared)) {
      return "calls the host";
    } else if (declassifiers.contains(declared.toString())) {
      return "declassifies";
    } else if (owner != null
        && !enclave.isInModule(owner)
        && owner.declares(declared)
        && owner.methodOf(declared).isNative()) {
      return "native code";
    }
    return Powers.of(enclave, target)
        .filter(kind -> !kind.equals("reflection"))
        .findFirst()
        .orElse(null);
  }
}
