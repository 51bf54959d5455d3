package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** How reflection, method handles and security providers find classes and members by name. */
final class ReflectiveLookups implements Plugin {
  private static final String CLASS = "java/lang/Class";
  private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";
  private static final String UPDATER = "java/util/concurrent/atomic/Atomic%sFieldUpdater";

  private final Solver solver;

  /** Names that are looked up on classes that the build does not know. */
  final Map<String, Reason> methodsOfAnyClass = new HashMap<>();

  private final Map<String, Reason> fieldsOfAnyClass = new HashMap<>();

  ReflectiveLookups(Solver solver, LookupPlugin lookups) {
    this.solver = solver;
    lookups.on(
        CLASS,
        "forName",
        (site, constants) -> load(site, constants.argument(site, parameters(site) == 2 ? 1 : 0)));
    lookups.on(
        "java/lang/ClassLoader",
        "loadClass",
        (site, constants) -> load(site, constants.argument(site, 1)));
    lookups.on(LOOKUP, "findClass", (site, constants) -> load(site, constants.argument(site, 1)));

    lookups.on(
        CLASS,
        "newInstance",
        (site, constants) -> constructors(site, constants.argument(site, 0), 0));
    lookups.on(
        CLASS,
        "getConstructor getDeclaredConstructor",
        (site, constants) ->
            constructors(site, constants.argument(site, 0), lengthOf(site.argument(1))));
    lookups.on(
        CLASS,
        "getConstructors getDeclaredConstructors",
        (site, constants) -> constructors(site, constants.argument(site, 0), -1));
    lookups.on(
        LOOKUP,
        "findConstructor",
        (site, constants) -> constructors(site, constants.argument(site, 1), -1));

    lookups.on(CLASS, "getMethod getDeclaredMethod", named(0, 1, true));
    lookups.on(LOOKUP, "findVirtual findStatic findSpecial", named(1, 2, true));
    lookups.on(CLASS, "getField getDeclaredField", named(0, 1, false));
    lookups.on(
        LOOKUP,
        "findGetter findSetter findStaticGetter findStaticSetter findVarHandle findStaticVarHandle",
        named(1, 2, false));
    lookups.on(UPDATER.formatted("Integer"), "newUpdater", named(0, 1, false));
    lookups.on(UPDATER.formatted("Long"), "newUpdater", named(0, 1, false));
    lookups.on(UPDATER.formatted("Reference"), "newUpdater", named(0, 2, false));

    lookups.on(
        CLASS,
        "getDeclaredMethods",
        listing(type -> type.methods().stream().filter(m -> !m.isConstructor())));
    lookups.on(CLASS, "getDeclaredFields", listing(type -> type.fields().stream()));
    lookups.on(CLASS, "getMethods", listing(ReflectiveLookups::publicMethods));
    lookups.on("java/beans/Introspector", "getBeanInfo", listing(ReflectiveLookups::publicMethods));
    lookups.on(
        CLASS,
        "getFields",
        listing(
            type ->
                type.supertypes().stream()
                    .flatMap(t -> t.fields().stream())
                    .filter(f -> f.has(Opcodes.ACC_PUBLIC))));
    lookups.on(CLASS, "getClasses getDeclaredClasses", this::nestedClasses);

    lookups.on("java/lang/reflect/Proxy", "newProxyInstance getProxyClass", this::dynamicProxy);
    lookups.on(
        "java/security/Provider",
        "put putIfAbsent setProperty",
        (site, constants) -> provide(site, constants.argument(site, 2)));
    lookups.on(
        "java/security/Provider$Service",
        MethodInfo.CONSTRUCTOR,
        (site, constants) -> provide(site, constants.argument(site, 4)));
  }

  @Override
  public void onQuiet() {
    for (Item item : List.copyOf(solver.kept.keySet())) {
      if (item instanceof ClassInfo type) {
        type.methods().forEach(method -> useIfNamed(method, methodsOfAnyClass.get(method.name())));
        type.fields().forEach(field -> useIfNamed(field, fieldsOfAnyClass.get(field.name())));
      }
    }
  }

  private void useIfNamed(Item member, @Nullable Reason reason) {
    if (reason != null) {
      solver.use(member, reason);
    }
  }

  private boolean load(Site site, Values names) {
    for (String name : names.all(String.class)) {
      ClassInfo type = solver.program.find(name.replaceAll("^\\[+L|;$", "").replace('.', '/'));
      if (type != null) {
        solver.keep(type, reasonAt(site));
        solver.initialize(type, site.method());
      }
    }
    return !names.open();
  }

  /** An arity of -1 stands for any. */
  private boolean constructors(Site site, Values classes, int arity) {
    for (ClassInfo type : classesIn(classes)) {
      type.methods().stream()
          .filter(
              method ->
                  method.isConstructor()
                      && (arity < 0 || Type.getArgumentCount(method.descriptor()) == arity))
          .forEach(constructor -> solver.use(constructor, reasonAt(site)));
    }
    return !classes.open();
  }

  private LookupPlugin.Lookup named(int classArgument, int nameArgument, boolean methods) {
    return (site, constants) -> {
      Values classes = constants.argument(site, classArgument);
      Values names = constants.argument(site, nameArgument);
      Reason reason = reasonAt(site);
      for (ClassInfo type : classesIn(classes)) {
        for (ClassInfo owner : type.supertypes()) {
          Stream<? extends Item> found =
              methods
                  ? owner.methods().stream()
                      .filter(
                          method ->
                              !method.isConstructor() && names.known().contains(method.name()))
                  : owner.fields().stream().filter(field -> names.known().contains(field.name()));
          found.forEach(member -> solver.use(member, reason));
        }
      }
      if (classes.open()) {
        names
            .all(String.class)
            .forEach(
                name -> (methods ? methodsOfAnyClass : fieldsOfAnyClass).putIfAbsent(name, reason));
      }
      return !names.open();
    };
  }

  private LookupPlugin.Lookup listing(Function<ClassInfo, Stream<? extends Item>> members) {
    return (site, constants) -> {
      Values classes = constants.argument(site, 0);
      classesIn(classes)
          .forEach(
              type -> members.apply(type).forEach(member -> solver.use(member, reasonAt(site))));
      return !classes.open();
    };
  }

  private boolean nestedClasses(Site site, Constants constants) {
    Values classes = constants.argument(site, 0);
    classesIn(classes).stream()
        .flatMap(type -> type.lineage().stream())
        .flatMap(
            type ->
                type.node().innerClasses.stream()
                    .filter(inner -> type.name().equals(inner.outerName)))
        .forEach(inner -> solver.mention(inner.name, reasonAt(site)));
    return !classes.open();
  }

  /** A handler may pass on any method that it is called for, default methods too. */
  private boolean dynamicProxy(Site site, Constants constants) {
    Values interfaces = constants.argument(site, 1);
    Reason reason = Reason.Kind.DYNAMIC_PROXY.by(site.method());
    classesIn(interfaces).stream()
        .filter(ClassInfo::isInterface)
        .forEach(type -> solver.instantiate(type, reason));
    return !interfaces.open();
  }

  /** A provider's values are also aliases and attributes, so most name no class. */
  private boolean provide(Site site, Values classNames) {
    for (String name : classNames.all(String.class)) {
      ClassInfo type = solver.program.find(name.replace('.', '/'));
      for (MethodInfo method : type == null ? List.<MethodInfo>of() : type.methods()) {
        if (method.isConstructor() && method.has(Opcodes.ACC_PUBLIC)) {
          solver.use(method, Reason.Kind.SECURITY_PROVIDER.by(site.method()));
        }
      }
    }
    return !classNames.open();
  }

  private List<ClassInfo> classesIn(Values values) {
    return values.all(Type.class).stream()
        .filter(type -> type.getSort() == Type.OBJECT)
        .map(type -> solver.program.find(type.getInternalName()))
        .filter(Objects::nonNull)
        .toList();
  }

  private static Stream<MethodInfo> publicMethods(ClassInfo type) {
    return type.supertypes().stream()
        .flatMap(owner -> owner.methods().stream())
        .filter(method -> method.has(Opcodes.ACC_PUBLIC) && !method.isConstructor());
  }

  /** The length of an array that is written out in place, or -1. */
  private static int lengthOf(List<AbstractInsnNode> origins) {
    if (origins.size() != 1) {
      return -1;
    }
    AbstractInsnNode origin = origins.get(0);
    if (origin.getOpcode() != Opcodes.ANEWARRAY) {
      return origin.getOpcode() == Opcodes.ACONST_NULL ? 0 : -1;
    }
    int size = origin.getPrevious().getOpcode();
    return size >= Opcodes.ICONST_0 && size <= Opcodes.ICONST_5 ? size - Opcodes.ICONST_0 : -1;
  }

  private static int parameters(Site site) {
    return Type.getArgumentCount(((MethodInsnNode) site.instruction()).desc);
  }

  private static Reason reasonAt(Site site) {
    return Reason.Kind.REFLECTION.by(site.method());
  }
}
