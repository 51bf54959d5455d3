package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;

/**
 * Which methods Spark gets to see. Its time grows far faster than the program, so of a large one it
 * sees the application and then the library code nearest to that. The rest counts as reflection.
 */
final class AnalysisScope {
  private static final int MOST_METHODS = 8_000;

  private final WholeProgram whole;
  private final Set<MethodInfo> wanted = new HashSet<>();
  private final Queue<MethodInfo> pending = new ArrayDeque<>();
  private final Set<MethodInfo> inside = new LinkedHashSet<>();

  AnalysisScope(Configuration configuration, WholeProgram whole) {
    this.whole = whole;
    Set<String> entries =
        configuration.entryClasses().stream().map(ClassInfo::name).collect(Collectors.toSet());
    List<MethodInfo> first =
        whole.reached().stream()
            .filter(method -> !isPartial() || configuration.isApplication(method.owner()))
            .toList();
    // An application may be too large by itself, as when it is packed with its libraries.
    Set<String> nearEntries =
        first.stream()
            .filter(
                method -> method.calls().stream().anyMatch(call -> entries.contains(call.owner)))
            .map(method -> method.owner().packageName())
            .collect(Collectors.toSet());
    first.stream()
        .filter(
            method ->
                first.size() <= MOST_METHODS || nearEntries.contains(method.owner().packageName()))
        .forEach(this::want);
  }

  boolean isPartial() {
    return whole.reached().size() > MOST_METHODS;
  }

  /** Says that code inside can call a method. */
  void want(MethodInfo method) {
    if (whole.reached().contains(method) && !method.isAbstract() && wanted.add(method)) {
      pending.add(method);
    }
  }

  /** Hands out each wanted method once: to {@code seen} while there is room. */
  void drain(Consumer<MethodInfo> seen, Consumer<MethodInfo> unseen) {
    while (!pending.isEmpty() && inside.size() < MOST_METHODS) {
      MethodInfo method = pending.remove();
      if (method.has(Opcodes.ACC_NATIVE)) {
        unseen.accept(method);
      } else {
        inside.add(method);
        seen.accept(method);
      }
    }
  }

  void drainOutside(Consumer<MethodInfo> unseen) {
    while (!pending.isEmpty()) {
      unseen.accept(pending.remove());
    }
  }

  Set<MethodInfo> inside() {
    return Collections.unmodifiableSet(inside);
  }
}
