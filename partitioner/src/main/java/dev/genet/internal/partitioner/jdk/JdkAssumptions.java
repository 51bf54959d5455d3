package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.codec.GeneratedCodec;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.partitioner.typeflow.Assumptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What the rules and the demand say of the JDK, in the terms that the analysis asks in. */
final class JdkAssumptions implements Assumptions {
  /** Its subclasses are generated, and are no part of the demand. */
  private static final String CODEC = Type.getInternalName(GeneratedCodec.class);

  final Map<Item, Object> fixed = new HashMap<>();
  final Set<Item> varying = new HashSet<>();
  final List<NamePattern> borrowing = new ArrayList<>();
  final Set<String> pureModules = new HashSet<>();

  private final JdkTarget target;
  private final Set<Item> uncut;
  private final Algorithms algorithms;
  private final CodecSteps steps;

  JdkAssumptions(JdkTarget target, Set<Item> uncut, Algorithms algorithms, CodecSteps steps) {
    this.target = target;
    this.uncut = uncut;
    this.algorithms = algorithms;
    this.steps = steps;
  }

  @Override
  public @Nullable Object fixedResultOf(Item member) {
    return fixed.get(member);
  }

  /** An intrinsic's code may say that it is not compiled. One of a reference does the same work. */
  @Override
  public boolean varies(Item member) {
    return varying.contains(member)
        || (member instanceof MethodInfo method
            && Type.getReturnType(method.descriptor()).getSort() < Type.ARRAY
            && Stream.ofNullable(method.node().visibleAnnotations)
                .flatMap(List::stream)
                .anyMatch(note -> note.desc.equals(target.intrinsicAnnotation())));
  }

  @Override
  public boolean hasUnseenUsers(FieldInfo field) {
    return varying.contains(field)
        || (field.owner().container() instanceof JdkModule module
            && !pureModules.contains(module.label()));
  }

  @Override
  public boolean standsForUnseenClasses(ClassInfo type) {
    return type.isAbstract() || type.node().superName == null || type.name().equals(CODEC);
  }

  @Override
  public boolean borrows(MethodInfo method) {
    return method.has(Opcodes.ACC_NATIVE)
        && borrowing.stream().anyMatch(pattern -> pattern.matches(method));
  }

  @Override
  public boolean staysWhole(MethodInfo method) {
    return uncut.contains(method) || uncut.contains(method.owner());
  }

  /** Such a method makes any of its provider's algorithms, and only those that are named stay. */
  @Override
  public boolean waitsForOthers(ClassInfo made, MethodInfo maker) {
    return maker.name().equals("newInstance")
        && maker.owner().isSubtypeOf("java/security/Provider$Service")
        && algorithms.isImplementation(made);
  }

  @Override
  public void whenNeeded(Lambda lambda, Runnable action) {
    steps.whenNeeded(lambda, action);
  }
}
