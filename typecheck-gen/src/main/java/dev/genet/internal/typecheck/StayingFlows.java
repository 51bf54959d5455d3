package dev.genet.internal.typecheck;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Tells the streams, iterators and futures that stay on their side from those that are copied. */
public final class StayingFlows {
  private static final String UNCHANGING =
      "java/lang/(String|Boolean|Character|Byte|Short|Integer|Long|Float|Double)|java/math/Big.*";

  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final Map<ClassInfo, Boolean> known = new HashMap<>();

  StayingFlows(Program program, Configuration configuration, Crossability crossability) {
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
  }

  /** The most specific kind of flow that a class is, if any. */
  public static @Nullable Flow kindOf(ClassInfo type) {
    return Stream.of(Flow.values())
        .filter(kind -> type.isSubtypeOf(kind.type.replace('.', '/')))
        .findFirst()
        .orElse(null);
  }

  boolean contains(ClassInfo type) {
    return known.computeIfAbsent(
        type,
        key ->
            kindOf(type) != null
                && !configuration.isEntryOrSubclass(type)
                && !type.enumOrSelf().isEnum()
                && (type.isPlatform() || isView(type) || !canBeCopied(type, new HashSet<>())));
  }

  /** A copy of it would take its whole collection along, and see or make no change to that. */
  private boolean isView(ClassInfo type) {
    return type.isSubtypeOf("java/util/Iterator")
        && fieldsOf(type)
            .map(FieldInfo::type)
            .filter(held -> held.getSort() >= Type.ARRAY)
            .anyMatch(held -> !held.getInternalName().matches(UNCHANGING) && !isEnum(held));
  }

  private boolean isEnum(Type type) {
    ClassInfo held = program.classOf(type);
    return held != null && held.isEnum();
  }

  /** One that wraps another flow is not, since its fields may have the key to what that yields. */
  private boolean canBeCopied(ClassInfo type, Set<ClassInfo> visited) {
    if (!visited.add(type) || configuration.isEntryOrSubclass(type) || type.isEnum()) {
      return true;
    } else if (type.isPlatform()) {
      return crossability.canHoldValue(type, List.of());
    }
    return !type.isAbstract()
        && crossability.canCross(type)
        && !crossability.isConfined(type)
        && fieldsOf(type)
            .flatMap(field -> Declared.ofField(program, field).stream())
            .map(program::find)
            .filter(Objects::nonNull)
            .allMatch(held -> canBeCopied(held, visited));
  }

  private static Stream<FieldInfo> fieldsOf(ClassInfo type) {
    return type.lineage().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.fields().stream())
        .filter(field -> !field.isStatic());
  }
}
