package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.typecheck.flow.PointerProgram.ClassSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.FieldSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.MethodSymbol;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Type;

/**
 * The classes that Spark sees. Each of the program's types is an interface there, so that one
 * unknown object can pass every cast. A class that has instances also has a class of its own, which
 * holds its virtual methods.
 */
final class PointerSymbols {
  final PointerProgram program = new PointerProgram();
  final ClassSymbol root = program.addClass(false, null);
  final ClassSymbol unknown = newClass(root);
  final ClassSymbol someJdkClass = newClass(root);
  final ClassSymbol array = newClass(root);

  private final ClassSymbol arrayType = newInterface();
  private final Hierarchy hierarchy;
  private final JdkTypes jdkTypes;
  private final Map<ClassInfo, ClassSymbol> types = new LinkedHashMap<>();
  private final Map<ClassInfo, ClassSymbol> classes = new HashMap<>();
  private final Map<ClassSymbol, Collection<ClassInfo>> supertypes = new LinkedHashMap<>();
  private final Map<FieldInfo, FieldSymbol> fields = new LinkedHashMap<>();
  private final Map<String, Integer> selectors = new HashMap<>();
  private final Map<ClassSymbol, Map<String, MethodSymbol>> virtualMethods = new HashMap<>();

  PointerSymbols(Hierarchy hierarchy, JdkTypes jdkTypes) {
    this.hierarchy = hierarchy;
    this.jdkTypes = jdkTypes;
  }

  /** What a cast to this type lets through. */
  ClassSymbol typeOf(Type type) {
    ClassInfo known = hierarchy.classOf(type);
    if (known == null || known.node().superName == null) {
      return type.getSort() == Type.ARRAY ? arrayType : root;
    }
    return typeOf(known);
  }

  ClassSymbol typeOf(ClassInfo type) {
    return types.computeIfAbsent(type, key -> newInterface());
  }

  ClassSymbol classOf(ClassInfo type) {
    ClassSymbol made = classes.get(type);
    if (made == null) {
      List<ClassInfo> lineage = type.lineage();
      boolean inherits = lineage.size() > 1 && !lineage.get(1).isPlatform();
      // A class that is its own ancestor cannot load, and must not send this round for ever.
      boolean circular = inherits && lineage.get(1).lineage().contains(type);
      made = newClass(inherits && !circular ? classOf(lineage.get(1)) : root, type.supertypes());
      classes.put(type, made);
    }
    return made;
  }

  ClassSymbol newClass(ClassSymbol parent, Collection<ClassInfo> implemented) {
    ClassSymbol made = newClass(parent);
    supertypes.put(made, implemented);
    return made;
  }

  FieldSymbol fieldOf(FieldInfo field) {
    return fields.computeIfAbsent(field, key -> newField(typeOf(field.owner()), field.isStatic()));
  }

  /** Those that some code uses. */
  Map<FieldInfo, FieldSymbol> fields() {
    return Collections.unmodifiableMap(fields);
  }

  FieldSymbol newField(ClassSymbol owner, boolean isStatic) {
    return program.addField(owner, isStatic);
  }

  /** A method that overrides those of the same name and descriptor. Made if it is missing. */
  MethodSymbol virtualMethod(ClassSymbol owner, String name, String descriptor) {
    return virtualMethods
        .computeIfAbsent(owner, key -> new HashMap<>())
        .computeIfAbsent(
            name + descriptor,
            signature ->
                newMethod(
                    owner,
                    selectors.computeIfAbsent(signature, key -> selectors.size()),
                    true,
                    descriptor));
  }

  /** A method that is called without dispatch. A receiver becomes its first parameter. */
  MethodSymbol directMethod(ClassSymbol owner, boolean hasReceiver, String descriptor) {
    return newMethod(owner, MethodSymbol.STATIC, hasReceiver, descriptor);
  }

  /** Ties classes to interfaces, once all code is written and so all casts are known. */
  void link() {
    supertypes.forEach(
        (made, parents) ->
            parents.stream()
                .map(types::get)
                .filter(Objects::nonNull)
                .forEach(made.interfaces::add));
    array.interfaces.add(arrayType);
    unknown.interfaces.add(arrayType);
    types.forEach(
        (type, symbol) -> {
          unknown.interfaces.add(symbol);
          if (type.isPlatform()) {
            someJdkClass.interfaces.add(symbol);
          }
          if (Hierarchy.isAboveArrays(Type.getObjectType(type.name()))) {
            array.interfaces.add(symbol);
          }
        });
  }

  /** It has only the parameters and the result that are followed. */
  private MethodSymbol newMethod(
      ClassSymbol owner, int selector, boolean hasReceiver, String descriptor) {
    int parameters = hasReceiver ? 1 : 0;
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      parameters += jdkTypes.isFollowed(parameter) ? 1 : 0;
    }
    return program.addMethod(
        owner, selector, parameters, jdkTypes.isFollowed(Type.getReturnType(descriptor)));
  }

  private ClassSymbol newClass(ClassSymbol parent) {
    return program.addClass(false, parent);
  }

  private ClassSymbol newInterface() {
    return program.addClass(true, root);
  }
}
