package dev.genet.internal.partitioner.reach;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.code.ReflectionApi.Kind;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.plan.Cause;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** How reflection, method handles and security providers find classes and members by name. */
final class ReflectiveLookups implements Plugin {

  private static final int ANY_ARITY = -1;

  private final Solver solver;
  private final Listings listings;

  /** Names that are looked up on classes that the build does not know. */
  private final SortedMap<String, Set<Reason>> methodsOfAnyClass = new TreeMap<>();

  private final Map<String, Set<Reason>> fieldsOfAnyClass = new HashMap<>();

  ReflectiveLookups(Solver solver, LookupPlugin lookups, Listings listings) {
    this.solver = solver;
    this.listings = listings;
    lookups.on(Kind.CLASS, this::load);
    lookups.on(Kind.DEFAULT_INSTANCE, constructors((site, api) -> 0));
    lookups.on(Kind.CONSTRUCTOR, constructors((site, api) -> lengthOf(site.argument(api.name()))));
    lookups.on(
        Kind.CONSTRUCTORS,
        listing(type -> type.methods().stream().filter(MethodInfo::isConstructor)));
    lookups.on(Kind.CONSTRUCTOR_HANDLE, constructors((site, api) -> ANY_ARITY));
    Stream.of(Kind.METHOD, Kind.METHOD_HANDLE, Kind.FIELD, Kind.FIELD_HANDLE, Kind.FIELD_UPDATER)
        .forEach(kind -> lookups.on(kind, this::named));
    lookups.on(
        Kind.DECLARED_METHODS,
        listing(type -> type.methods().stream().filter(m -> !m.isConstructor())));
    lookups.on(Kind.DECLARED_FIELDS, listing(type -> type.fields().stream()));
    lookups.on(Kind.PUBLIC_METHODS, listing(ReflectiveLookups::publicMethods));
    lookups.on(Kind.BEAN_METHODS, listing(ReflectiveLookups::publicMethods));
    lookups.on(Kind.PUBLIC_FIELDS, listing(ReflectiveLookups::publicFields));
    lookups.on(Kind.NESTED_CLASSES, this::nestedClasses);
    lookups.on(Kind.DYNAMIC_PROXY, this::dynamicProxy);
    lookups.on(Kind.PROVIDED_CLASS, this::provide);
  }

  SortedMap<String, List<Reason>> methodsOfAnyClass() {
    return ImmutableSortedMap.copyOfSorted(Maps.transformValues(methodsOfAnyClass, List::copyOf));
  }

  @Override
  public void onQuiet() {
    if (methodsOfAnyClass.isEmpty() && fieldsOfAnyClass.isEmpty()) {
      return;
    }
    for (Item item : List.copyOf(solver.kept())) {
      if (item instanceof ClassInfo type) {
        type.methods().forEach(method -> useIfNamed(method, methodsOfAnyClass.get(method.name())));
        type.fields().forEach(field -> useIfNamed(field, fieldsOfAnyClass.get(field.name())));
      }
    }
  }

  private void useIfNamed(Item member, @Nullable Set<Reason> reasons) {
    if (reasons != null) {
      reasons.forEach(reason -> solver.use(member, reason));
    }
  }

  private boolean load(Site site, ReflectionApi api, Constants constants) {
    PossibleValues names = constants.argument(site, api.name());
    for (String name : names.all(String.class)) {
      ClassInfo type = solver.program.find(name.replaceAll("^\\[+L|;$", "").replace('.', '/'));
      if (type != null) {
        solver.keep(type, reasonAt(site));
        solver.initialize(type, site.method());
      }
    }
    return !names.open();
  }

  private LookupPlugin.Lookup constructors(ToIntBiFunction<Site, ReflectionApi> arityAt) {
    return (site, api, constants) -> {
      PossibleValues classes = constants.argument(site, api.holder());
      int arity = arityAt.applyAsInt(site, api);
      classesIn(classes).stream()
          .flatMap(type -> type.methods().stream())
          .filter(MethodInfo::isConstructor)
          .filter(
              method -> arity == ANY_ARITY || Type.getArgumentCount(method.descriptor()) == arity)
          .forEach(constructor -> solver.use(constructor, reasonAt(site)));
      return !classes.open();
    };
  }

  private boolean named(Site site, ReflectionApi api, Constants constants) {
    boolean methods = api.kind().findsMethods();
    PossibleValues classes = constants.argument(site, api.holder());
    PossibleValues names = constants.argument(site, api.name());
    Reason reason = reasonAt(site);
    for (ClassInfo type : classesIn(classes)) {
      for (ClassInfo owner : type.supertypes()) {
        Stream<? extends Item> found =
            methods
                ? owner.methods().stream()
                    .filter(
                        method -> !method.isConstructor() && names.known().contains(method.name()))
                : owner.fields().stream().filter(field -> names.known().contains(field.name()));
        found.forEach(member -> solver.use(member, reason));
      }
    }
    if (classes.open()) {
      names
          .all(String.class)
          .forEach(
              name ->
                  (methods ? methodsOfAnyClass : fieldsOfAnyClass)
                      .computeIfAbsent(name, key -> new LinkedHashSet<>())
                      .add(reason));
    }
    return !names.open();
  }

  private LookupPlugin.Lookup listing(Function<ClassInfo, Stream<? extends Item>> members) {
    return (site, api, constants) -> {
      PossibleValues classes = constants.argument(site, api.holder());
      classesIn(classes)
          .forEach(type -> listings.keep(site, classes.open(), type, members.apply(type)));
      return !classes.open();
    };
  }

  private boolean nestedClasses(Site site, ReflectionApi api, Constants constants) {
    PossibleValues classes = constants.argument(site, api.holder());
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
  private boolean dynamicProxy(Site site, ReflectionApi api, Constants constants) {
    PossibleValues interfaces = constants.argument(site, api.holder());
    Reason reason = new Reason(Cause.DYNAMIC_PROXY, site.method());
    classesIn(interfaces).stream()
        .filter(ClassInfo::isInterface)
        .forEach(type -> solver.instantiate(type, reason));
    return !interfaces.open();
  }

  /** A provider's values are also aliases and attributes, so most name no class. */
  private boolean provide(Site site, ReflectionApi api, Constants constants) {
    PossibleValues classNames = constants.argument(site, api.name());
    for (String name : classNames.all(String.class)) {
      ClassInfo type = solver.program.find(name.replace('.', '/'));
      for (MethodInfo method : type == null ? List.<MethodInfo>of() : type.methods()) {
        if (method.isConstructor() && method.has(Opcodes.ACC_PUBLIC)) {
          solver.use(method, new Reason(Cause.SECURITY_PROVIDER, site.method()));
        }
      }
    }
    return !classNames.open();
  }

  private List<ClassInfo> classesIn(PossibleValues values) {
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

  private static Stream<FieldInfo> publicFields(ClassInfo type) {
    return type.supertypes().stream()
        .flatMap(owner -> owner.fields().stream())
        .filter(field -> field.has(Opcodes.ACC_PUBLIC));
  }

  /** The length of an array that is written out in place, if it is. */
  private static int lengthOf(List<AbstractInsnNode> origins) {
    if (origins.size() != 1) {
      return ANY_ARITY;
    }
    AbstractInsnNode origin = origins.get(0);
    if (origin.getOpcode() != Opcodes.ANEWARRAY) {
      return origin.getOpcode() == Opcodes.ACONST_NULL ? 0 : ANY_ARITY;
    }
    int size = origin.getPrevious().getOpcode();
    return size >= Opcodes.ICONST_0 && size <= Opcodes.ICONST_5
        ? size - Opcodes.ICONST_0
        : ANY_ARITY;
  }

  private static Reason reasonAt(Site site) {
    return new Reason(Cause.REFLECTION, site.method());
  }
}
