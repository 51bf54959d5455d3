package dev.genet.internal.taint;

import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.tracker.weave.Summary;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** What a call does to labels, for the methods whose bytecode does not show it. */
final class Summaries {
  private static final Set<String> OF_ANY = Set.of("kernel", "leaf", "opaque", "around", "pure");
  private static final Set<String> OF_NATIVES =
      Set.of("kernel", "leaf", "opaque", "around", "pure", "native");

  /** It may read all that its arguments reach, and write that anywhere in them. */
  private static final String WITHOUT_MODEL = "reaches(*) | also('r) stains(*)";

  private final String intrinsic;
  private final JdkFlows flows;
  private final StepNotation notation;
  private final Map<MethodInfo, Optional<String>> texts = new HashMap<>();

  Summaries(JdkTarget target, JdkFlows flows, StepNotation notation) {
    intrinsic = target.intrinsicAnnotation();
    this.flows = flows;
    this.notation = notation;
  }

  /** In the form that {@link Summary} parses. */
  @Nullable String textOf(MethodInfo method) {
    return texts.computeIfAbsent(method, this::resolve).orElse(null);
  }

  String withoutModel(MethodInfo method) {
    return notation.resolve(Summary.Kind.AROUND, WITHOUT_MODEL, method);
  }

  String ofSource(MethodInfo method, int label) {
    return notation.resolve(Summary.Kind.AROUND, "| only('r) also(#" + label + ")", method);
  }

  /** Whether its summary says all, so that its own code is not woven. */
  boolean isKernel(MethodInfo method) {
    return flowOf(method).filter(flow -> flow.verb().matches("kernel|leaf")).isPresent();
  }

  /** What takes only primitives needs none: its result gets their labels anyway. */
  boolean lacksModel(MethodInfo method) {
    boolean hidden =
        method.has(Opcodes.ACC_NATIVE)
            || Stream.ofNullable(method.node().visibleAnnotations)
                .flatMap(notes -> notes.stream())
                .anyMatch(note -> note.desc.equals(intrinsic));
    return hidden && flowOf(method).isEmpty() && !StepNotation.referencesOf(method).isEmpty();
  }

  private Optional<String> resolve(MethodInfo method) {
    if (lacksModel(method)) {
      return Optional.of(withoutModel(method));
    }
    return flowOf(method)
        .filter(flow -> !flow.steps().isEmpty())
        .map(flow -> notation.resolve(kindOf(flow.verb()), flow.steps(), method));
  }

  private Optional<JdkFlows.Flow> flowOf(MethodInfo method) {
    return flows.about(method, method.has(Opcodes.ACC_NATIVE) ? OF_NATIVES : OF_ANY);
  }

  private static Summary.Kind kindOf(String verb) {
    return verb.equals("native")
        ? Summary.Kind.KERNEL
        : Summary.Kind.valueOf(verb.toUpperCase(Locale.ROOT));
  }
}
