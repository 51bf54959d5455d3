package dev.genet.internal.partitioner.infer;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.ServiceFiles;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.code.ReflectionApi.Kind;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.infer.BackwardSlice.Found;
import dev.genet.internal.partitioner.reach.Guesses;
import dev.genet.internal.partitioner.reach.Lookups;
import dev.genet.internal.partitioner.reach.Outline;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.PossibleValues;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * For each lookup whose operands are not constants, keeps what a {@link BackwardSlice} shows that
 * they may be.
 */
public final class InferencePlugin implements Plugin {
  private static final Set<Kind> BY_MEMBERS_NAME =
      Set.of(Kind.METHOD, Kind.METHOD_HANDLE, Kind.FIELD, Kind.FIELD_HANDLE);

  private final Solver solver;
  private final Lookups lookups;
  private final Configuration configuration;
  private final Guesses keeper;
  private final ComputedNames computed;
  private final ConfigurationResources resources;
  private final DataFlow flow;
  private int seen;

  public InferencePlugin(Solver solver, Lookups lookups, Configuration configuration) {
    this.solver = solver;
    this.lookups = lookups;
    this.configuration = configuration;
    keeper = new Guesses(solver, configuration);
    computed = new ComputedNames(keeper);
    resources = new ConfigurationResources(keeper);
    flow = new DataFlow(solver, lookups.uses());
  }

  @Override
  public void onSettled() {
    int found = solver.reached().size() + solver.instantiated().size() + solver.resources().size();
    if (found == seen) {
      return;
    }
    seen = found;
    flow.forgetCalls();
    List<Lookups.Open> open =
        lookups.open().stream()
            .filter(each -> !keeper.isOfFramework(each.site().method().owner()))
            .toList();
    if (!open.isEmpty()) {
      new Round(open).run();
    }
  }

  /** All slices are taken before anything is kept, so that none depends on their order. */
  private final class Round {
    private final List<Lookups.Open> open;
    private final Map<Outline, List<ClassInfo>> fitting = new HashMap<>();
    private final Supplier<AnnotationValues> annotations =
        Suppliers.memoize(() -> new AnnotationValues(solver.kept()));
    private final Set<Container> reflecting = Sets.newIdentityHashSet();
    private final Models models = new Models(keeper, this::isMachinery, this::isScripted);
    private final boolean constructs;
    private final boolean listsPublicMethods;

    Round(List<Lookups.Open> open) {
      this.open = open;
      open.stream()
          .filter(this::inspects)
          .forEach(each -> reflecting.add(each.site().method().owner().container()));
      listsPublicMethods = open.stream().anyMatch(each -> each.api().kind() == Kind.PUBLIC_METHODS);
      constructs = open.stream().anyMatch(each -> each.api().kind().findsConstructors());
    }

    void run() {
      BackwardSlice loaded =
          slice(each -> each.api().kind() == Kind.CLASS, ReflectionApi::name, Sought.NAME);
      BackwardSlice constructed =
          slice(each -> each.api().kind().findsConstructors(), ReflectionApi::holder, Sought.CLASS);
      BackwardSlice inspected = slice(this::inspects, ReflectionApi::holder, Sought.CLASS);
      BackwardSlice proxied =
          slice(
              each -> each.api().kind() == Kind.DYNAMIC_PROXY, ReflectionApi::holder, Sought.CLASS);
      BackwardSlice services =
          slice(each -> each.api().kind() == Kind.SERVICE, ReflectionApi::holder, Sought.CLASS);
      BackwardSlice files =
          slice(
              each ->
                  each.api().kind() == Kind.RESOURCE
                      || each.api().kind() == Kind.RESOURCE_BESIDE_CLASS,
              ReflectionApi::name,
              Sought.NAME);
      BackwardSlice bundles =
          slice(each -> each.api().kind() == Kind.BUNDLE, ReflectionApi::name, Sought.NAME);
      BackwardSlice handedOver = handedToLibraries();

      forEachNamed(loaded, this::load);
      loaded.classes.stream()
          .filter(found -> !found.value().isPlatform())
          .forEach(found -> keeper.load(found.value(), inferred(found)));
      forEachClass(constructed, this::construct);
      forEachClass(
          proxied,
          (type, reason) -> {
            if (type.isInterface()) {
              keeper.instantiate(type, reason);
            }
          });
      forEachClass(
          services,
          (type, reason) -> keeper.resource(ServiceFiles.FOLDER + type, reason.as(Cause.SERVICE)));
      bundles.names.forEach(name -> keeper.bundle(name.value(), inferred(name)));
      keepResources(files);
      open.stream()
          .filter(each -> BY_MEMBERS_NAME.contains(each.api().kind()))
          .forEach(this::keepMembersThatFit);
      keepModels(
          inspected,
          found -> !found.value().isPlatform() || configuration.isApplication(found.by().owner()));
      keepModels(
          handedOver,
          found ->
              configuration.isApplication(found.value())
                  && !configuration.isEntryOrSubclass(found.value()));
      if (open.stream().anyMatch(each -> each.api().kind() == Kind.CLASS)) {
        List.copyOf(solver.resources()).forEach(this::followConfiguration);
      }
    }

    /** Whether it looks at members as a mapper does, by names that the code does not give. */
    private boolean inspects(Lookups.Open lookup) {
      return switch (lookup.api().kind()) {
        case DECLARED_METHODS,
            PUBLIC_METHODS,
            BEAN_METHODS,
            DECLARED_FIELDS,
            PUBLIC_FIELDS,
            NESTED_CLASSES ->
            true;
        case METHOD, METHOD_HANDLE, FIELD, FIELD_HANDLE ->
            operand(lookup, ReflectionApi::name).open()
                && (!configuration.isApplication(lookup.site().method().owner())
                    || operand(lookup, ReflectionApi::holder).open());
        default -> false;
      };
    }

    private PossibleValues operand(Lookups.Open lookup, ToIntFunction<ReflectionApi> which) {
      return lookup.site().instruction() instanceof MethodInsnNode
          ? lookups.constants().argument(lookup.site(), which.applyAsInt(lookup.api()))
          : PossibleValues.UNKNOWN;
    }

    /** Of a known class, as for {@code getMethod("on" + event)}. */
    private void keepMembersThatFit(Lookups.Open lookup) {
      Reason reason = new Reason(Cause.COMPUTED_NAME, lookup.site().method());
      for (Type holder : operand(lookup, ReflectionApi::holder).all(Type.class)) {
        for (Outline outline : operand(lookup, ReflectionApi::name).outlines()) {
          computed
              .membersThatFit(outline, holder, lookup.api().kind().findsMethods())
              .forEach(member -> keeper.use(member, reason));
        }
      }
    }

    private boolean isMachinery(ClassInfo type) {
      return reflecting.contains(type.container()) && !configuration.isApplication(type);
    }

    private boolean isScripted(ClassInfo type) {
      return listsPublicMethods
          && configuration.isApplication(type)
          && !configuration.isEntryOrSubclass(type);
    }

    private BackwardSlice newSlice() {
      return new BackwardSlice(solver.program, flow, lookups.constants(), annotations);
    }

    private BackwardSlice slice(
        Predicate<Lookups.Open> which, ToIntFunction<ReflectionApi> operand, Sought sought) {
      BackwardSlice slice = newSlice();
      slice.from(
          open.stream()
              .filter(which)
              .flatMap(each -> flow.passedBy(each.site(), operand.applyAsInt(each.api()))),
          sought);
      return slice;
    }

    /**
     * A way through a library may be lost, so all that the application gives to one is taken to be
     * inspected.
     */
    private BackwardSlice handedToLibraries() {
      BackwardSlice slice = newSlice();
      if (reflecting.stream().anyMatch(container -> !configuration.isApplication(container))) {
        for (MethodInfo method : solver.reached()) {
          if (configuration.isApplication(method.owner())) {
            method.calls().stream()
                .filter(this::isOfLibrary)
                .forEach(
                    call ->
                        slice.from(untypedArguments(new Site(method, call), call), Sought.OBJECT));
          }
        }
      }
      return slice;
    }

    private boolean isOfLibrary(MethodInsnNode call) {
      MethodInfo callee = solver.program.methodOf(call);
      return callee != null
          && !callee.owner().isPlatform()
          && !configuration.isApplication(callee.owner())
          && !keeper.isOfFramework(callee.owner());
    }

    /** A library needs no reflection to use an object of its own types. */
    private Stream<Site> untypedArguments(Site site, MethodInsnNode call) {
      Type[] parameters = Type.getArgumentTypes(call.desc);
      int first = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
      return IntStream.range(0, parameters.length)
          .filter(i -> parameters[i].getClassName().startsWith("java."))
          .boxed()
          .flatMap(i -> DataFlow.argument(site, first + i));
    }

    private void keepModels(BackwardSlice slice, Predicate<Found<ClassInfo>> wanted) {
      slice.classes.stream()
          .filter(wanted)
          .forEach(found -> models.keepObjectsOf(found.value(), found.by()));
      slice.objects.stream()
          .filter(wanted)
          .forEach(found -> models.keepObjectsOf(found.value(), found.by()));
      forEachNamed(
          slice,
          (type, reason) -> {
            if (wanted.test(new Found<>(type, Objects.requireNonNull(reason.by())))) {
              models.keep(type, reason.as(Cause.MODEL));
            }
          });
      // What the host passes shows in no instruction of the enclave's.
      for (MethodInfo method : slice.parametersOf) {
        if (solver.isKeptAs(method, Cause.ENTRY_CLASS)
            && method.descriptor().matches(".*Ljava/lang/(Object|Class);.*\\).*")) {
          List.copyOf(solver.kept()).stream()
              .filter(
                  item ->
                      item instanceof ClassInfo && solver.isKeptAs(item, Cause.CROSSES_BOUNDARY))
              .forEach(type -> models.keepObjectsOf(type.owner(), method));
        }
      }
    }

    private void keepResources(BackwardSlice slice) {
      for (Found<String> name : slice.names) {
        ComputedNames.pathsOf(name.value(), name.by().owner())
            .forEach(path -> keeper.resource(path, inferred(name)));
      }
      for (Found<Outline> outline : slice.outlines) {
        computed
            .resourcesThatFit(outline.value(), outline.by().owner())
            .forEach(path -> keeper.resource(path, inferred(outline).as(Cause.COMPUTED_NAME)));
      }
    }

    /** What configuration names is made, and then set up through its properties. */
    private void followConfiguration(String path) {
      for (ClassInfo type : resources.classesIn(path)) {
        for (Reason packed : solver.reasonsForResource(path)) {
          Reason reason = new Reason(Cause.NAMED_IN_A_RESOURCE, packed.by(), path);
          load(type, reason);
          if (!reflecting.isEmpty()) {
            models.keepSetters(type, reason);
          }
        }
      }
    }

    private void forEachClass(BackwardSlice slice, BiConsumer<ClassInfo, Reason> action) {
      slice.classes.stream()
          .filter(found -> !found.value().isPlatform())
          .forEach(found -> action.accept(found.value(), inferred(found)));
      forEachNamed(slice, action);
    }

    private void forEachNamed(BackwardSlice slice, BiConsumer<ClassInfo, Reason> action) {
      for (Found<String> name : slice.names) {
        Stream.ofNullable(computed.classNamed(name.value()))
            .forEach(type -> action.accept(type, inferred(name)));
      }
      for (Found<Outline> outline : slice.outlines) {
        fitting
            .computeIfAbsent(outline.value(), computed::classesThatFit)
            .forEach(type -> action.accept(type, inferred(outline).as(Cause.COMPUTED_NAME)));
      }
    }

    /** The way from a loaded class to its construction may be lost, so it is taken for granted. */
    private void load(ClassInfo type, Reason reason) {
      keeper.load(type, reason);
      if (constructs) {
        construct(type, reason);
      }
    }

    private void construct(ClassInfo type, Reason reason) {
      if (!type.isAbstract() && !type.isEnum()) {
        type.methods().stream()
            .filter(MethodInfo::isConstructor)
            .forEach(constructor -> keeper.use(constructor, reason));
      }
    }
  }

  private static Reason inferred(Found<?> found) {
    return new Reason(Cause.INFERRED_LOOKUP, found.by());
  }
}
