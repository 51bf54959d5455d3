package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.jvm.Implementation;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Keeps the algorithms and charsets whose names the code holds. Every provider keeps its whole
 * table, so the JDK chooses as it always does, and then misses the class that it chose.
 */
final class Algorithms {
  private static final Pattern OAEP = Pattern.compile("OAEPWITH(.+)ANDMGF1PADDING");

  private static final Set<String> SMALL = Set.of("MessageDigest", "Mac");

  private final Solver solver;
  private final List<Implementation> all;
  private final Set<String> classNames;
  private final Map<String, List<Implementation>> byName = new HashMap<>();

  /**
   * A name such as RSA stands for several types, of which only those count that the code asks for.
   */
  private final Set<String> askedTypes = new HashSet<>();

  private final Map<String, Map<Implementation, Reason>> waitingForType = new HashMap<>();

  Algorithms(Solver solver, List<Implementation> all) {
    this.solver = solver;
    this.all = all;
    classNames = all.stream().map(Implementation::className).collect(Collectors.toSet());
    for (Implementation one : all) {
      one.names()
          .forEach(
              name ->
                  byName
                      .computeIfAbsent(name.toUpperCase(Locale.ROOT), key -> new ArrayList<>())
                      .add(one));
      waitingForType.putIfAbsent(one.type(), new LinkedHashMap<>());
    }
  }

  boolean isImplementation(ClassInfo type) {
    return classNames.contains(type.name());
  }

  void onCalled(MethodInfo method) {
    String type = typeOfferedBy(method.owner().name(), method.name());
    Map<Implementation, Reason> waiting = waitingForType.get(type);
    if (waiting != null && askedTypes.add(type)) {
      waiting.forEach(this::keep);
    }
  }

  /**
   * Any string of the application counts. The JDK's own code is full of names that it only compares
   * or prints, so there the class must also ask for that type, unless the type is a small one.
   */
  void onText(String text, MethodInfo holder, boolean ofApplication) {
    Reason reason = Reason.Kind.NAMED_BY_A_CONSTANT.by(holder);
    for (String name : namesIn(text)) {
      for (Implementation one : byName.getOrDefault(name, List.of())) {
        if (one.isCharset()) {
          keep(one, reason);
        } else if (ofApplication
            || SMALL.contains(one.type())
            || asksFor(holder.owner(), one.type())) {
          keepOnceAsked(one, reason);
        }
      }
    }
  }

  /** Takes {@code *}, {@code Type.*} or a name. Returns whether the JDK has any such. */
  boolean include(boolean charset, String name, Reason reason) {
    List<Implementation> found =
        Stream.concat(
                namesIn(name).stream()
                    .flatMap(part -> byName.getOrDefault(part, List.of()).stream()),
                all.stream()
                    .filter(
                        one -> name.equals(Named.ALL) || name.equalsIgnoreCase(one.type() + ".*")))
            .filter(one -> one.isCharset() == charset)
            .toList();
    found.forEach(one -> keep(one, reason));
    return !found.isEmpty();
  }

  /** The rule's subject, if the JDK has such an algorithm and it is not kept. */
  List<Named> lacking(String type, String name) {
    return byName.getOrDefault(name.toUpperCase(Locale.ROOT), List.of()).stream()
        .filter(one -> one.type().equals(type))
        .filter(
            one ->
                Stream.ofNullable(solver.program.find(one.className()))
                    .anyMatch(made -> !solver.instantiated.contains(made)))
        .map(
            one ->
                new Named(
                    one.isCharset() ? Named.Kind.CHARSET : Named.Kind.ALGORITHM,
                    one.names().get(0),
                    ""))
        .toList();
  }

  List<String> names(boolean charsets) {
    return all.stream()
        .filter(one -> one.isCharset() == charsets)
        .map(one -> one.names().get(0))
        .toList();
  }

  /** The rule that keeps each class, by its binary name. */
  Map<String, String> rules() {
    Map<String, String> rules = new HashMap<>();
    for (Implementation one : all) {
      Named.Kind kind = one.isCharset() ? Named.Kind.CHARSET : Named.Kind.ALGORITHM;
      rules.putIfAbsent(one.className().replace('/', '.'), kind.rule(one.names().get(0)));
    }
    return rules;
  }

  /** A cipher's transformation also names its algorithm, and perhaps a digest. */
  private static List<String> namesIn(String text) {
    String name = text.toUpperCase(Locale.ROOT).strip();
    int slash = name.indexOf('/');
    if (slash < 0) {
      return List.of(name);
    }
    Matcher digest = OAEP.matcher(name);
    return List.of(name, name.substring(0, slash).strip(), digest.find() ? digest.group(1) : name);
  }

  private static String typeOfferedBy(String owner, String method) {
    return method.equals("getInstance") ? owner.substring(owner.lastIndexOf('/') + 1) : "";
  }

  private boolean asksFor(ClassInfo holder, String type) {
    ClassInfo host =
        solver.program.get(Objects.requireNonNullElse(holder.node().nestHostClass, holder.name()));
    return Stream.concat(holder.lineage().stream(), Stream.of(host))
        .flatMap(owner -> owner.methods().stream())
        .flatMap(method -> method.instructions(MethodInsnNode.class).stream())
        .anyMatch(call -> typeOfferedBy(call.owner, call.name).equals(type));
  }

  private void keepOnceAsked(Implementation one, Reason reason) {
    if (askedTypes.contains(one.type())) {
      keep(one, reason);
    } else {
      Objects.requireNonNull(waitingForType.get(one.type())).putIfAbsent(one, reason);
    }
  }

  private void keep(Implementation one, Reason reason) {
    ClassInfo type = solver.program.find(one.className());
    if (type != null) {
      solver.instantiate(type, reason);
      JdkSide.useConstructors(solver, type, reason);
    }
  }
}
