package dev.genet.internal.typecheck.generic;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Program;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Subtyping, with arrays and type arguments. */
public final class Hierarchy {
  private static final int DEEPEST_ARGUMENT = 6;
  private static final Set<String> ABOVE_ARRAYS =
      Set.of("java/lang/Object", "java/io/Serializable", "java/lang/Cloneable");

  private final Program program;
  private final Map<ClassInfo, Declaration> declarations = new HashMap<>();

  private final Map<Generic, Map<ClassInfo, Optional<Map<String, Generic>>>> inferred =
      new HashMap<>();

  public Hierarchy(Program program) {
    this.program = program;
  }

  public static Type componentOf(Type array) {
    return Type.getType(array.getDescriptor().substring(1));
  }

  /** Any other type stays as it is. */
  public static Type boxed(Type type) {
    return switch (type.getSort()) {
      case Type.VOID, Type.ARRAY, Type.OBJECT -> type;
      case Type.INT -> Type.getType(Integer.class);
      case Type.CHAR -> Type.getType(Character.class);
      default -> Type.getObjectType("java/lang/" + StringUtils.capitalize(type.getClassName()));
    };
  }

  /** Whether a variable of this class can hold an array. */
  public static boolean isAboveArrays(Type type) {
    return type.getSort() == Type.OBJECT && ABOVE_ARRAYS.contains(type.getInternalName());
  }

  public @Nullable ClassInfo classOf(Type type) {
    return program.classOf(type);
  }

  public boolean isSubtype(Type type, Type parent) {
    if (type.getSort() == Type.ARRAY) {
      return parent.getSort() == Type.ARRAY
          ? isSubtype(componentOf(type), componentOf(parent))
          : isAboveArrays(parent);
    }
    if (type.equals(parent)) {
      return true;
    }
    ClassInfo known = classOf(type);
    return known != null
        && parent.getSort() == Type.OBJECT
        && known.isSubtypeOf(parent.getInternalName());
  }

  public Declaration declarationOf(ClassInfo type) {
    return declarations.computeIfAbsent(type, Declaration::of);
  }

  /**
   * What a declaration means once its variables are bound, which is never less than it erases to.
   */
  public Generic resolve(Generic declared, Map<String, Generic> bindings, Type erasure) {
    Generic bound = declared.with(bindings).upTo(DEEPEST_ARGUMENT);
    return isSubtype(bound.erasure(), erasure) ? bound : Generic.of(erasure);
  }

  /** Binds a supertype's variables, given those of the class. */
  public Map<String, Generic> inherit(
      ClassInfo type, Map<String, Generic> bindings, ClassInfo supertype) {
    if (type == supertype) {
      return bindings;
    } else if (declarationOf(supertype).variables().isEmpty()) {
      return Map.of();
    }
    for (Generic direct : declarationOf(type).types()) {
      ClassInfo parent = classOf(direct.erasure());
      if (parent != null
          && parent.supertypes().contains(supertype)
          && !parent.supertypes().contains(type)) {
        return inherit(parent, bind(parent, direct.with(bindings)), supertype);
      }
    }
    return Map.of();
  }

  /**
   * Binds the variables of a class whose instance stands where {@code declared} is expected.
   * Returns null if the class's own type arguments rule that out.
   */
  public @Nullable Map<String, Generic> infer(ClassInfo type, Generic declared) {
    return inferred
        .computeIfAbsent(declared, key -> new HashMap<>())
        .computeIfAbsent(
            type,
            key -> Optional.ofNullable(solve(type, declared)).map(Collections::unmodifiableMap))
        .orElse(null);
  }

  private @Nullable Map<String, Generic> solve(ClassInfo type, Generic declared) {
    Map<String, Generic> bindings = new HashMap<>();
    ClassInfo expected = classOf(declared.erasure());
    if (expected == null || !type.supertypes().contains(expected)) {
      return bindings;
    }
    Map<String, Generic> own = new HashMap<>();
    declarationOf(type)
        .variables()
        .keySet()
        .forEach(name -> own.put(name, new Generic.Variable(name)));
    Map<String, Generic> offered = inherit(type, own, expected);
    for (Map.Entry<String, Generic> argument : bind(expected, declared).entrySet()) {
      if (!match(
          offered.getOrDefault(argument.getKey(), Generic.Named.OBJECT),
          argument.getValue(),
          bindings)) {
        return null;
      }
    }
    return bindings;
  }

  private boolean match(Generic offered, Generic wanted, Map<String, Generic> bindings) {
    if (offered instanceof Generic.Variable variable) {
      bindings.putIfAbsent(variable.name(), wanted);
      return true;
    }
    if (offered instanceof Generic.Named mine
        && wanted instanceof Generic.Named theirs
        && mine.name().equals(theirs.name())) {
      int shared = Math.min(mine.arguments().size(), theirs.arguments().size());
      return IntStream.range(0, shared)
          .allMatch(i -> match(mine.arguments().get(i), theirs.arguments().get(i), bindings));
    }
    // Wildcards are gone by now, so either direction may be meant.
    return isSubtype(offered.erasure(), wanted.erasure())
        || isSubtype(wanted.erasure(), offered.erasure());
  }

  private Map<String, Generic> bind(ClassInfo type, Generic use) {
    Map<String, Generic> bindings = new LinkedHashMap<>();
    Iterator<Generic> arguments =
        (use instanceof Generic.Named named ? named.arguments() : List.<Generic>of()).iterator();
    for (String variable : declarationOf(type).variables().keySet()) {
      if (arguments.hasNext()) {
        bindings.put(variable, arguments.next());
      }
    }
    return bindings;
  }
}
