package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.base.Watch;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Defaults;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.partitioner.reach.DeclarationPlugin;
import dev.genet.internal.partitioner.reach.MissingRules;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.partitioner.trace.Lookup;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * Finds what the shredded application, Genet's runtime and the JVM itself can use of the JDK. It is
 * the application's solver once more, with plug-ins for the JDK's peculiarities.
 */
public final class JdkAnalysis {
  private static final Reason JVM = Reason.Kind.JVM_ROOT.root();

  private final Slice slice;
  private final Solver solver;
  private final Findings findings;
  private final FixedValues fixed;
  private final Algorithms algorithms;
  private final Locales locales = new Locales();
  private final NamesInCode names;
  private final Services services;
  private final VarHandles varHandles;
  private final ImplicitUses implicit;
  private final ApplicationRoots application;
  private final LiveCode code;
  private final Predicate<ClassInfo> isApplication;
  private final Map<MethodInfo, MethodInfo> watched = new HashMap<>();

  private JdkAnalysis(JdkSurvey survey, Program program, ClassesInMemory shredded, Slice slice)
      throws IOException {
    this.slice = slice;
    isApplication = type -> type.container() == shredded;
    solver = new Solver(program.linkedWith(shredded), type -> false);
    findings = new Findings(solver);
    fixed = new FixedValues(solver.program);
    algorithms = new Algorithms(solver, survey.implementations());
    names = new NamesInCode(solver, findings, algorithms, locales, isApplication);
    services = new Services(solver);
    varHandles = new VarHandles(solver);
    implicit = new ImplicitUses(solver);
    application = new ApplicationRoots(solver, findings, services);
    code =
        new LiveCode(
            solver,
            fixed,
            method -> isApplication.test(method.owner()) || application.isIncluded(method),
            algorithms::isImplementation);
    code.listeners.addAll(List.of(names, services, varHandles, findings));
    List.of(new DeclarationPlugin(solver), code, varHandles, implicit, findings)
        .forEach(solver::add);
  }

  /**
   * {@code shredded} holds the application's classes, and those that the build generated for it.
   */
  public static JdkSlice run(
      JdkSurvey survey,
      Program program,
      Configuration configuration,
      Partition partition,
      ClassesInMemory shredded,
      Diagnostics diagnostics)
      throws IOException {
    return solved(survey, program, configuration, partition, shredded, diagnostics).slice();
  }

  /** The rules without which the enclave would miss what a traced run looked up in the JDK. */
  public static List<String> missingRules(
      JdkSurvey survey,
      Program program,
      Configuration configuration,
      Partition partition,
      ClassesInMemory shredded,
      List<Lookup> lookups,
      Diagnostics diagnostics)
      throws IOException {
    JdkAnalysis analysis = solved(survey, program, configuration, partition, shredded, diagnostics);
    MissingRules missing = new MissingRules(analysis.solver);
    for (Lookup lookup : lookups) {
      for (Named named : analysis.lacking(lookup)) {
        boolean unused = analysis.keep(named, Reason.Kind.INCLUDE_RULE.root());
        missing.add("Include", named.toString());
        analysis.solver.solve();
      }
    }
    return missing.serve(
        lookups.stream().filter(lookup -> lookup.kind() != Lookup.Kind.RESOURCE).toList());
  }

  private static JdkAnalysis solved(
      JdkSurvey survey,
      Program program,
      Configuration configuration,
      Partition partition,
      ClassesInMemory shredded,
      Diagnostics diagnostics)
      throws IOException {
    JdkAnalysis analysis = new JdkAnalysis(survey, program, shredded, partition.enclave());
    analysis.noteApplication(configuration, partition, shredded);
    analysis.addRules(configuration, diagnostics);
    diagnostics.failIfAnyError();
    Statement.readAll().forEach(analysis::apply);
    // What every enclave needs comes first, so that the application is the reason only for what it
    // adds.
    analysis.solver.solve();
    analysis.application.add(shredded, partition.enclave());
    analysis.application.addNativeLibraries(configuration, partition.enclave());
    analysis.solver.solve();
    return analysis;
  }

  private List<Named> lacking(Lookup lookup) {
    return switch (lookup.kind()) {
      case ALGORITHM -> algorithms.lacking(lookup.name(), lookup.subject());
      case CHARSET -> algorithms.lacking("Charset", lookup.subject());
      case LOCALE -> locales.lacking(lookup.subject());
      default -> List.of();
    };
  }

  /**
   * A class that is used whole shows its inherited methods, and may have instances, if only through
   * a generated subclass.
   */
  static void useWholly(Solver solver, Item item, Reason reason) {
    solver.use(item, reason);
    if (item instanceof ClassInfo type) {
      solver.instantiate(type, reason);
      type.supertypes().stream()
          .flatMap(parent -> parent.methods().stream())
          .filter(method -> method.has(Opcodes.ACC_PUBLIC) && !method.isConstructor())
          .forEach(method -> solver.call(type, method, reason));
    }
  }

  static void useConstructors(Solver solver, ClassInfo type, Reason reason) {
    type.methods().stream()
        .filter(method -> method.isConstructor() && method.has(Opcodes.ACC_PUBLIC))
        .forEach(constructor -> solver.use(constructor, reason));
  }

  private void noteApplication(
      Configuration configuration, Partition partition, ClassesInMemory shredded) {
    application.note(shredded, slice);
    code.takenOver = new CrossingValues(solver, findings, partition)::takeOver;
    locales.addFrom(slice, configuration::isApplication);
    if (findings.applicationUses.contains("enters:java.util.Locale")) {
      locales.addFrom(partition.host(), configuration::isApplication);
    }
    if (!configuration.nativeLibraries().isEmpty()
        || slice.reached().stream().anyMatch(method -> method.has(Opcodes.ACC_NATIVE))) {
      findings.applicationUses.add("has:natives");
    }
    if (!configuration.boundary().sharedStatics().isEmpty()) {
      findings.applicationUses.add("has:shared-statics");
    }
    if (slice.classes().stream().anyMatch(type -> (type.node().version & 0xffff) <= Opcodes.V1_6)) {
      findings.applicationUses.add("has:old-classes");
    }
  }

  private void addRules(Configuration configuration, Diagnostics diagnostics) {
    Reason rule = Reason.Kind.INCLUDE_RULE.root();
    Defaults defaults = configuration.defaults();
    Stream.of(
            new Named(Named.Kind.LOCALE, defaults.locale().toLanguageTag(), "<Jvm>"),
            new Named(Named.Kind.CHARSET, defaults.charset(), "<Jvm>"))
        .forEach(named -> include(named, rule, diagnostics));
    configuration.includedNames().forEach(named -> include(named, rule, diagnostics));
    configuration.settings().forEach(findings::addText);
    configuration.includedNames().forEach(named -> findings.addText(named.name()));
    for (JdkModule module : solver.program.jdk().modules().values()) {
      configuration.resources().stream()
          .filter(module.files()::contains)
          .forEach(path -> names.resources.put(path, Reason.Kind.RESOURCE_RULE.root()));
    }
  }

  private void include(Named named, Reason reason, Diagnostics diagnostics) {
    if (!keep(named, reason)) {
      String suggestion =
          named.kind() == Named.Kind.LOCALE
              ? ""
              : Spelling.suggest(
                  named.name(), algorithms.names(named.kind() == Named.Kind.CHARSET));
      diagnostics.error(
          named.place(),
          "The enclave's JDK has no "
              + named.toString().replaceFirst(":", " ")
              + "."
              + (suggestion.isEmpty() ? " Check the name." : suggestion));
    }
  }

  private boolean keep(Named named, Reason reason) {
    return named.kind() == Named.Kind.LOCALE
        ? locales.add(named.name())
        : algorithms.include(named.kind() == Named.Kind.CHARSET, named.name(), reason);
  }

  private void apply(Statement statement) {
    BooleanSupplier holds = findings.anyOf(statement.conditions());
    List<String> subjects = statement.subjects();
    switch (statement.verb()) {
      case "define" -> findings.define(subjects.get(0), statement.conditions());
      case "plain" -> findings.notePackagesBeyond(subjects);
      case "table" -> names.tables.addAll(subjects);
      case "watch" ->
          methodsOf(subjects.subList(1, subjects.size()))
              .forEach(
                  method ->
                      watched.put(
                          method,
                          methodsOf(List.of(Watch.class.getName() + "#" + subjects.get(0)))
                              .get(0)));
      case "null", "false", "varies" -> {
        Object value =
            statement.verb().equals("null")
                ? Flow.NULL
                : statement.verb().equals("false") ? (Object) 0 : null;
        if (!holds.getAsBoolean()) {
          subjects.forEach(
              subject ->
                  Statement.itemsOf(solver.program, subject)
                      .forEach(member -> fixed.fix(member, value)));
        }
      }
      case "close" -> {
        List<Item> items =
            subjects.stream()
                .flatMap(subject -> Statement.itemsOf(solver.program, subject).stream())
                .toList();
        items.forEach(code::close);
        findings.when(holds, () -> items.forEach(code::open));
      }
      default ->
          findings.when(
              () -> statement.conditions().isEmpty() || holds.getAsBoolean(),
              () -> {
                Reason reason = reasonFor(statement);
                subjects.forEach(subject -> keep(statement.verb(), subject, reason));
              });
    }
  }

  private void keep(String verb, String subject, Reason reason) {
    switch (verb) {
      case "use" ->
          Statement.itemsOf(solver.program, subject)
              .forEach(item -> useWholly(solver, item, reason));
      case "name" -> {
        boolean unused = keep(Objects.requireNonNull(Named.parse(subject, "")), reason);
      }
      case "bundle" -> names.keepBundle(subject, reason);
      case "load" -> services.load(subject.replace('.', '/'), reason);
      case "file" -> names.homeFiles.add(subject);
      case "remake" -> implicit.remakeExceptions();
      case "modes" -> varHandles.callAll(reason);
      case "serialize" ->
          implicit.serialize(type -> type.toString().startsWith(subject.replace("*", "")));
      case "deserialize" -> deserialize(reason);
      default ->
          Stream.ofNullable(Statement.classOf(solver.program, subject))
              .forEach(type -> keep(verb, type, reason));
    }
  }

  private void keep(String verb, ClassInfo type, Reason reason) {
    solver.keep(type, reason);
    type.fields().forEach(field -> solver.keep(field, reason));
    switch (verb) {
      case "layout" -> {}
      case "initialize" -> solver.initialize(type, type);
      case "make" -> solver.instantiate(type, reason);
      case "throw" ->
          Stream.of(
                  "",
                  "Ljava/lang/String;",
                  "Ljava/lang/Throwable;",
                  "Ljava/lang/String;Ljava/lang/Throwable;")
              .flatMap(
                  parameters -> Stream.ofNullable(type.declared("<init>(" + parameters + ")V")))
              .forEach(constructor -> solver.use(constructor, reason));
      default -> throw new IllegalStateException("No such verb: " + verb);
    }
  }

  /**
   * A stream may hold any class. Those that the application does not name are missed, by their
   * names.
   */
  private void deserialize(Reason reason) {
    slice.platformClasses().stream()
        .map(type -> solver.program.find(type.name()))
        .filter(Objects::nonNull)
        .filter(type -> !type.isAbstract() && type.isSubtypeOf("java/io/Serializable"))
        .forEach(type -> solver.instantiate(type, reason));
  }

  /** Names the method that brought the statement into force, if one did. */
  private Reason reasonFor(Statement statement) {
    return statement.conditions().stream()
        .filter(condition -> condition.contains("#") && !condition.contains(":"))
        .flatMap(condition -> Statement.itemsOf(solver.program, condition).stream())
        .filter(solver.reached::containsKey)
        .findFirst()
        .map(Reason.Kind.LOOKED_UP_BY_THE_JDK::by)
        .orElse(statement.conditions().isEmpty() ? JVM : Reason.Kind.LOOKED_UP_BY_THE_JDK.root());
  }

  private List<MethodInfo> methodsOf(List<String> subjects) {
    return subjects.stream()
        .flatMap(subject -> Statement.itemsOf(solver.program, subject).stream())
        .filter(MethodInfo.class::isInstance)
        .map(MethodInfo.class::cast)
        .toList();
  }

  private JdkSlice slice() {
    Map<Item, Reason> kept = new LinkedHashMap<>(solver.kept);
    kept.keySet().removeIf(item -> isApplication.test(item.owner()));
    SortedMap<String, String> rules = new TreeMap<>(algorithms.rules());
    rules.putAll(names.rules());
    return new JdkSlice(
        solver.program,
        Collections.unmodifiableMap(kept),
        Collections.unmodifiableMap(code.byMethod),
        solver::hasInstances,
        watched,
        names.resources,
        names.homeFiles,
        services.leftOut(),
        rules);
  }
}
