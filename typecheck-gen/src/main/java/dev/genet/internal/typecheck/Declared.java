package dev.genet.internal.typecheck;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Program;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** The classes that a declaration says its values, and the values inside those, belong to. */
final class Declared {
  static final String OBJECT = "java/lang/Object";

  private static final Set<String> NAMES_ONLY = Set.of("java/lang/Class", "java/util/Comparator");

  private final Program program;
  private final Set<String> classes = new LinkedHashSet<>();

  /** Whether a type variable stands for what its class's users declare, and so adds nothing. */
  private final boolean variablesAreCovered;

  private Declared(Program program, boolean variablesAreCovered) {
    this.program = program;
    this.variablesAreCovered = variablesAreCovered;
  }

  static Set<String> ofField(Program program, FieldInfo field) {
    Declared declared = new Declared(program, true);
    declared.add(Declaration.of(field).result(), field.type());
    return declared.classes;
  }

  static Set<String> ofErased(Program program, List<Type> types) {
    Declared declared = new Declared(program, false);
    types.forEach(type -> declared.add(Generic.of(type), type));
    return declared.classes;
  }

  /** What a class puts in for its supertypes' variables, as in {@code extends ArrayList<Item>}. */
  static Set<String> ofSuperclass(Program program, ClassInfo type) {
    Declared declared = new Declared(program, true);
    if (type.node().superName != null) {
      declared.add(Declaration.of(type).types().get(0), Type.VOID_TYPE);
      declared.classes.remove(type.node().superName);
    }
    return declared.classes;
  }

  /** One set for each parameter, and a last one for the result. */
  static List<Set<String>> ofEntryMethod(Program program, BoundaryMethod entryMethod) {
    return ofMethod(program, entryMethod, false);
  }

  /** Likewise. The input that holds a callback says what the variables of its type stand for. */
  static List<Set<String>> ofCallbackMethod(Program program, BoundaryMethod called) {
    return ofMethod(
        program,
        called,
        Declaration.of(called.method()).variables().isEmpty()
            && !NAMES_ONLY.contains(called.entry().name()));
  }

  private static List<Set<String>> ofMethod(
      Program program, BoundaryMethod entryMethod, boolean variablesAreCovered) {
    String descriptor = entryMethod.method().descriptor();
    List<Type> erased = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
    erased.add(Type.getReturnType(descriptor));
    List<Generic> types = Declaration.of(entryMethod.entry(), entryMethod.method()).types();
    List<Set<String>> sets = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      Declared declared = new Declared(program, variablesAreCovered);
      declared.add(types.get(i), erased.get(i));
      sets.add(declared.classes);
    }
    return sets;
  }

  /** {@code erased} is what the descriptor says, or {@code void} inside another type. */
  private void add(Generic use, Type erased) {
    if (use instanceof Generic.ArrayOf array) {
      add(array.component(), erased);
    } else if (use instanceof Generic.Variable && !variablesAreCovered) {
      Type element = erased.getSort() == Type.ARRAY ? erased.getElementType() : erased;
      classes.add(element.getSort() == Type.OBJECT ? element.getInternalName() : OBJECT);
    } else if (use instanceof Generic.Wildcard wildcard) {
      Generic upper = wildcard.upper();
      add(upper != null ? upper : Generic.Named.OBJECT, Type.VOID_TYPE);
      Stream.ofNullable(wildcard.lower()).forEach(lower -> add(lower, Type.VOID_TYPE));
    } else if (use instanceof Generic.Named named) {
      List<Generic> arguments = new ArrayList<>();
      for (Generic.Named part = named; part != null; part = part.outer()) {
        arguments.addAll(0, part.arguments());
      }
      classes.add(named.name());
      if (!NAMES_ONLY.contains(named.name())) {
        arguments.forEach(argument -> add(argument, Type.VOID_TYPE));
        ClassInfo raw = arguments.isEmpty() ? program.find(named.name()) : null;
        if (raw != null && !Declaration.of(raw).variables().isEmpty()) {
          classes.add(OBJECT);
        }
      }
    }
  }
}
