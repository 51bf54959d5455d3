package dev.genet.internal.taint;

import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.tracker.weave.Rules;
import dev.genet.internal.tracker.weave.Summary;
import dev.genet.internal.tracker.weave.Treatment;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The weaver's rules as the build knows them, from the whole program and {@link JdkFlows}. */
final class ProgramRules extends Rules {
  private static final Set<String> OF_FIELDS = Set.of("shared", "clean", "cache");
  private static final Set<String> OF_BRANCHES = Set.of("follows", "straight");

  /** Methods that would be too large if woven, and that no secret can reach. */
  final Set<MethodInfo> bare = new HashSet<>();

  private final Program program;
  private final JdkFlows flows;
  private final Summaries summaries;
  private final Sources sources;

  /** The signatures of the application's native methods that a virtual call may reach. */
  private final Set<String> nativeOverrides;

  private final Map<String, Summary> parsed = new HashMap<>();

  ProgramRules(
      Program linked,
      JdkFlows flows,
      Summaries summaries,
      Sources sources,
      boolean implicit,
      Set<String> nativeOverrides) {
    super(sources.width(), implicit);
    program = linked;
    this.flows = flows;
    this.summaries = summaries;
    this.sources = sources;
    this.nativeOverrides = nativeOverrides;
  }

  static boolean isOfJdk(ClassInfo type) {
    return type.container() instanceof JdkModule;
  }

  @Override
  public @Nullable Treatment treatmentOf(String owner, MethodNode node) {
    Treatment treatment = Objects.requireNonNull(super.treatmentOf(owner, node));
    MethodInfo method = program.get(owner).declared(node.name + node.desc);
    if (method == null) {
      return treatment;
    }
    treatment.source = sources.labelOf(method);
    treatment.declassifies = sources.declassifies(method);
    boolean named = treatment.source != 0 || treatment.declassifies;
    boolean ofJdk = isOfJdk(method.owner());
    if (bare.contains(method) || (ofJdk && method.isInitializer())) {
      Treatment edges = new Treatment();
      edges.bare = true;
      return edges;
    } else if (!named && (summaries.isKernel(method) || flows.says("untracked", method))) {
      return null;
    }
    treatment.apart |= !named && flows.says("apart", method);
    flows
        .about(method, OF_BRANCHES)
        .ifPresent(flow -> treatment.followsBranches = flow.verb().equals("follows"));
    treatment.mixesArguments =
        ofJdk
            && !node.desc.startsWith("()")
            && !node.desc.endsWith(")V")
            && StepNotation.referencesOf(method).isEmpty();
    return treatment;
  }

  @Override
  public Field kindOf(FieldInsnNode access) {
    FieldInfo field = program.fieldOf(access);
    if (field == null) {
      // The instruction fails, or its class is generated.
      return Field.PLAIN;
    }
    Field usual =
        field.isStatic() && isOfJdk(field.owner())
            ? Field.SHARED
            : field.has(Opcodes.ACC_VOLATILE) ? Field.VOLATILE : Field.PLAIN;
    return flows
        .about(field, OF_FIELDS)
        .map(flow -> Field.valueOf(flow.verb().toUpperCase(Locale.ROOT)))
        .orElse(usual);
  }

  @Override
  public int sourceOf(FieldInsnNode access) {
    FieldInfo field = program.fieldOf(access);
    return field == null ? 0 : sources.labelOf(field);
  }

  @Override
  public @Nullable Summary summaryOf(MethodInsnNode call) {
    MethodInfo callee = resolve(call);
    String text = callee == null ? null : summaries.textOf(callee);
    if (text == null
        && callee != null
        && callee.isVirtual()
        && nativeOverrides.contains(callee.signature())) {
      text = summaries.withoutModel(callee);
    } else if (text == null
        && callee != null
        && callee.isAbstract()
        && sources.labelOf(callee) != 0) {
      // A lambda may implement it.
      text = summaries.ofSource(callee, sources.labelOf(callee));
    }
    return text == null ? super.summaryOf(call) : parsed.computeIfAbsent(text, Summary::parse);
  }

  @Override
  public boolean dispatches(MethodInsnNode call) {
    MethodInfo callee = resolve(call);
    return super.dispatches(call)
        && (callee == null
            || (callee.isVirtual()
                && !callee.has(Opcodes.ACC_FINAL)
                && !callee.owner().has(Opcodes.ACC_FINAL)));
  }

  boolean isNamedByARule(MethodInsnNode call) {
    MethodInfo callee = resolve(call);
    return callee == null || sources.labelOf(callee) != 0 || sources.declassifies(callee);
  }

  private @Nullable MethodInfo resolve(MethodInsnNode call) {
    return call.owner.startsWith("[")
        ? program.get("java/lang/Object").declared(call.name + call.desc)
        : program.methodOf(call);
  }
}
