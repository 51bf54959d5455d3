package dev.genet.internal.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the shortest chain from a root of the enclave to a class or member, in the class files. */
public final class Reasons {
  /** {@code kind} says how the step before leads here, or for the first why it is a root. */
  public record Step(String kind, String name) {}

  private record Edge(@Nullable Member from, String kind) {}

  /** The JVM calls more, which only the report names. */
  private static final List<Member> JVM_CALLS =
      List.of(
          new Member("dev.genet.internal.enclave.EnclaveMain", "serve", "()V"),
          new Member("java.lang.System", "initPhase1", "()V"),
          new Member("java.lang.System", "initPhase2", "(ZZ)I"),
          new Member("java.lang.System", "initPhase3", "()V"),
          new Member("java.lang.Thread", "run", "()V"));

  private static final Pattern SPACE = Pattern.compile("\\s");
  private static final Pattern PACKAGE_OF_PARAMETER = Pattern.compile("(?<=[(,])[^,()]*\\.");

  private final Enclave enclave;
  private final Set<Member> targets = new HashSet<>();
  private final Map<Member, Edge> reached = new HashMap<>();
  private final Queue<Member> pending = new ArrayDeque<>();
  private final Map<String, List<Member>> byName = new HashMap<>();
  private final Map<String, List<String>> subtypes = new HashMap<>();
  private final Set<String> made = new HashSet<>();
  private final Map<String, Map<Member, Member>> virtualCalls = new HashMap<>();

  /** The first target that is reached, which ends the search. */
  private @Nullable Member found;

  private Reasons(Enclave enclave) {
    this.enclave = enclave;
    for (ClassFile type : enclave.classes.values()) {
      Stream.of(Set.of(Member.ofClass(type.name())), type.methods.keySet(), type.fields.keySet())
          .flatMap(Set::stream)
          .forEach(
              member ->
                  byName.computeIfAbsent(member.toString(), key -> new ArrayList<>()).add(member));
    }
  }

  /** {@code name} is a class, or {@code Class#member} with or without its parameters. */
  public static List<Step> of(Enclave enclave, String name) {
    Reasons search = new Reasons(enclave);
    String wanted = spelling(name);
    Set<Member> targets = search.targets;
    search.byName.forEach(
        (known, members) -> {
          if (isMeant(spelling(known), wanted)) {
            targets.addAll(members);
          }
        });
    if (targets.isEmpty()) {
      throw new AuditException(
          name
              + " is not in enclave.jar. Give a class by its full name, or Class#member. [GEN802]");
    }
    search.addRoots();
    search.run();
    if (search.found == null) {
      search.followTheReport();
    }
    if (search.found == null) {
      search.addGeneratedCode();
      search.run();
    }
    if (search.found == null) {
      throw new AuditException(
          "Nothing in enclave.jar or the report leads to "
              + name
              + ". Only the JVM or native code can use it. [GEN802]");
    }
    Deque<Step> chain = new ArrayDeque<>();
    for (Member at = search.found; at != null; ) {
      Edge edge = Objects.requireNonNull(search.reached.get(at));
      chain.addFirst(new Step(edge.kind(), at.toString()));
      at = edge.from();
    }
    return List.copyOf(chain);
  }

  private static boolean isMeant(String full, String wanted) {
    return full.equals(wanted)
        || full.startsWith(wanted + "(")
        || (wanted.contains("(")
            && full.regionMatches(0, wanted, 0, wanted.indexOf('('))
            && PACKAGE_OF_PARAMETER.matcher(full).replaceAll("").equals(wanted));
  }

  private static String spelling(String name) {
    return SPACE.matcher(name.replace('$', '.').replace('/', '.')).replaceAll("");
  }

  private void addRoots() {
    Boundary boundary = enclave.boundary;
    for (Member method : boundary.methods()) {
      if (FlowKind.ofAdapter(method.owner()) != null) {
        reach(enclave.resolve(method), null, "offered by a flow of the enclave");
        make(method.owner(), null, "serves a flow of the enclave");
        continue;
      }
      String shield = boundary.shields().get(method.owner());
      reach(enclave.resolve(method), null, "entry method");
      if (shield != null) {
        reach(enclave.resolve(method.in(shield)), null, "entry method, in its shield");
      }
      make(shield == null ? method.owner() : shield, null, "entry class");
    }
    JVM_CALLS.forEach(call -> reach(call, null, "started by the JVM"));
    boundary.classes().stream()
        .filter(Boundary.Listed::inbound)
        .forEach(listed -> make(listed.name(), null, "may enter as an input"));
    for (String included : enclave.origin.rules().getOrDefault("Include", List.of())) {
      byName
          .getOrDefault(included, List.of())
          .forEach(member -> include(member, null, "Include rule"));
    }
  }

  /** The runtime finds these by their names. */
  private void addGeneratedCode() {
    enclave.classes.keySet().stream()
        .filter(GeneratedClasses::isGenerated)
        .forEach(name -> include(Member.ofClass(name), null, "generated for the boundary"));
  }

  private void include(Member member, @Nullable Member from, String kind) {
    ClassFile owner = Objects.requireNonNull(enclave.classes.get(member.owner()));
    reach(member, from, kind);
    if (member.name().isEmpty()) {
      Stream.concat(owner.methods.keySet().stream(), owner.fields.keySet().stream())
          .forEach(part -> reach(part, member, "includes"));
    }
  }

  private void run() {
    while (found == null && !pending.isEmpty()) {
      Member from = pending.remove();
      ClassFile owner = Objects.requireNonNull(enclave.classes.get(from.owner()));
      if (from.name().isEmpty()) {
        owner.directSupertypes().forEach(parent -> reach(Member.ofClass(parent), from, "extends"));
        reach(new Member(from.owner(), "<clinit>", "()V"), from, "is initialized by");
        continue;
      }
      reach(Member.ofClass(from.owner()), from, "belongs to");
      if (from.name().equals("<init>")) {
        make(from.owner(), from, "makes");
      }
      if (from.isMethod()) {
        owner.codeOf(from).references.forEach(reference -> follow(from, reference));
      }
    }
  }

  private void follow(Member from, Listing.Reference reference) {
    Member target = reference.target();
    switch (reference.use()) {
      case NAMES -> reach(target, from, "names");
      case MAKES -> make(target.owner(), from, "makes");
      case ACCESSES -> reach(enclave.resolve(target), from, "uses the field");
      case CALLS -> reach(enclave.resolve(target), from, "calls");
      case CALLS_VIRTUALLY -> {
        reach(enclave.resolve(target), from, "calls");
        if (virtualCalls
                .computeIfAbsent(target.owner(), key -> new LinkedHashMap<>())
                .putIfAbsent(target, from)
            == null) {
          subtypes
              .getOrDefault(target.owner(), List.of())
              .forEach(type -> dispatch(type, target, from));
        }
      }
    }
  }

  /** Only a class that has instances can receive a virtual call. */
  private void make(String type, @Nullable Member from, String kind) {
    reach(Member.ofClass(type), from, kind);
    if (!enclave.classes.containsKey(type) || !made.add(type)) {
      return;
    }
    for (String parent : enclave.supertypesOf(type)) {
      subtypes.computeIfAbsent(parent, key -> new ArrayList<>()).add(type);
      virtualCalls
          .getOrDefault(parent, Map.of())
          .forEach((called, caller) -> dispatch(type, called, caller));
    }
  }

  private void dispatch(String type, Member called, Member caller) {
    reach(enclave.resolve(called.in(type)), caller, "calls the override");
  }

  /** No class file shows what reflection finds, so such steps are marked as the report's word. */
  private void followTheReport() {
    List<Claim> claims = Claim.allIn(enclave.folder);
    for (int before = -1; found == null && before < reached.size(); ) {
      before = reached.size();
      List<Runnable> steps = new ArrayList<>();
      for (Claim claim : claims) {
        List<Member> causes =
            claim.by() == null ? List.of() : byName.getOrDefault(claim.by(), List.of());
        Member cause = causes.stream().filter(reached::containsKey).findFirst().orElse(null);
        if (cause != null || causes.isEmpty()) {
          byName
              .getOrDefault(claim.name(), List.of())
              .forEach(
                  member ->
                      steps.add(() -> reach(member, cause, claim.reason() + " (says the report)")));
        }
      }
      steps.forEach(Runnable::run);
      run();
    }
  }

  private void reach(Member member, @Nullable Member from, String kind) {
    ClassFile owner = enclave.classes.get(member.owner());
    if (owner != null
        && (member.name().isEmpty() || owner.declares(member))
        && reached.putIfAbsent(member, new Edge(from, kind)) == null) {
      pending.add(member);
      if (found == null && targets.contains(member)) {
        found = member;
      }
    }
  }
}
