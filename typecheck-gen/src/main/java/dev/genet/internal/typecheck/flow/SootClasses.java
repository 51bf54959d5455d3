package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import soot.RefType;
import soot.Scene;
import soot.SootClass;
import soot.SootField;
import soot.SootFieldRef;
import soot.SootMethod;
import soot.VoidType;

/**
 * The classes that Spark sees. Each of the program's types is an interface there, so that one
 * unknown object can pass every cast. A class that has instances also has a class of its own, which
 * holds its virtual methods.
 */
final class SootClasses {
  final SootClass root = declare("java.lang.Object", Modifier.PUBLIC, null);
  final SootClass unknown = newClass(root);
  final SootClass someJdkClass = newClass(root);
  final SootClass array = newClass(root);

  private final SootClass arrayType = newInterface();
  private final Hierarchy hierarchy;
  private final JdkTypes jdkTypes;
  private final Map<ClassInfo, SootClass> types = new LinkedHashMap<>();
  private final Map<ClassInfo, SootClass> classes = new HashMap<>();
  private final Map<SootClass, Collection<ClassInfo>> supertypes = new LinkedHashMap<>();
  private final Map<FieldInfo, SootFieldRef> fields = new LinkedHashMap<>();
  private final Map<String, String> methodNames = new HashMap<>();
  private int names;

  SootClasses(Hierarchy hierarchy, JdkTypes jdkTypes) {
    this.hierarchy = hierarchy;
    this.jdkTypes = jdkTypes;
    // Spark asks for it, though nothing here throws.
    declare("java.lang.Throwable", Modifier.PUBLIC, root);
  }

  /** What a cast to this type lets through. */
  SootClass typeOf(Type type) {
    ClassInfo known = hierarchy.classOf(type);
    if (known == null || known.node().superName == null) {
      return type.getSort() == Type.ARRAY ? arrayType : root;
    }
    return typeOf(known);
  }

  SootClass typeOf(ClassInfo type) {
    return types.computeIfAbsent(type, key -> newInterface());
  }

  SootClass classOf(ClassInfo type) {
    SootClass made = classes.get(type);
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

  SootClass newClass(SootClass parent, Collection<ClassInfo> implemented) {
    SootClass made = newClass(parent);
    supertypes.put(made, implemented);
    return made;
  }

  SootFieldRef fieldOf(FieldInfo field) {
    return fields.computeIfAbsent(field, key -> newField(typeOf(field.owner()), field.isStatic()));
  }

  /** Those that some code uses. */
  Map<FieldInfo, SootFieldRef> fields() {
    return Collections.unmodifiableMap(fields);
  }

  SootFieldRef newField(SootClass owner, boolean isStatic) {
    SootField field = new SootField("f" + names++, root.getType(), access(isStatic));
    owner.addField(field);
    return field.makeRef();
  }

  /** A method that overrides those of the same name and descriptor. Made if it is missing. */
  SootMethod virtualMethod(SootClass owner, String name, String descriptor) {
    String unique = methodNames.computeIfAbsent(name + descriptor, key -> "m" + names++);
    SootMethod method = newMethod(unique, 0, descriptor, false);
    SootMethod existing = owner.getMethodUnsafe(method.getNumberedSubSignature());
    if (existing == null) {
      owner.addMethod(method);
    }
    return existing == null ? method : existing;
  }

  /** A method that is called without dispatch. A receiver becomes its first parameter. */
  SootMethod directMethod(SootClass owner, boolean hasReceiver, String descriptor) {
    SootMethod method = newMethod("m" + names++, hasReceiver ? 1 : 0, descriptor, true);
    owner.addMethod(method);
    return method;
  }

  /** Ties classes to interfaces, once all code is written and so all casts are known. */
  void link() {
    supertypes.forEach(
        (made, parents) ->
            parents.stream().map(types::get).filter(Objects::nonNull).forEach(made::addInterface));
    array.addInterface(arrayType);
    unknown.addInterface(arrayType);
    types.forEach(
        (type, sootType) -> {
          unknown.addInterface(sootType);
          if (type.isPlatform()) {
            someJdkClass.addInterface(sootType);
          }
          if (Hierarchy.isAboveArrays(Type.getObjectType(type.name()))) {
            array.addInterface(sootType);
          }
        });
  }

  /** It has only the parameters and the result that are followed. It is abstract until written. */
  private SootMethod newMethod(String name, int receivers, String descriptor, boolean isStatic) {
    long followed =
        Arrays.stream(Type.getArgumentTypes(descriptor)).filter(jdkTypes::isFollowed).count();
    RefType object = root.getType();
    return new SootMethod(
        name,
        Collections.nCopies(receivers + (int) followed, object),
        jdkTypes.isFollowed(Type.getReturnType(descriptor)) ? object : VoidType.v(),
        access(isStatic) | Modifier.ABSTRACT);
  }

  private SootClass newClass(SootClass parent) {
    return declare("C" + names++, Modifier.PUBLIC, parent);
  }

  private SootClass newInterface() {
    return declare("I" + names++, Modifier.PUBLIC | Modifier.INTERFACE, root);
  }

  private static SootClass declare(String name, int modifiers, @Nullable SootClass parent) {
    SootClass made = new SootClass(name, modifiers);
    made.setSuperclass(parent);
    Scene.v().addClass(made);
    return made;
  }

  private static int access(boolean isStatic) {
    return Modifier.PUBLIC | (isStatic ? Modifier.STATIC : 0);
  }
}
