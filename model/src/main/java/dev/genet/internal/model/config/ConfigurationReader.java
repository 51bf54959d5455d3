package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Companions;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MainMethod;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.integration.Frameworks;
import dev.genet.internal.model.integration.Lowered;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** Gives the rules of genet.xml their meaning. It changes nothing that it reads. */
final class ConfigurationReader {
  private final Path file;
  private final Diagnostics diagnostics;
  private final Names names;
  private final Frameworks frameworks;
  private final List<Rule> aboutBoundary = new ArrayList<>();
  private final List<Rule> exclusions = new ArrayList<>();
  private final List<Rule> aboutTaint = new ArrayList<>();
  private final List<Rule> aboutConfinement = new ArrayList<>();

  private @Nullable ClassInfo mainClass;
  private final Set<ClassInfo> entryClasses = new HashSet<>();
  private final Set<Item> included = new LinkedHashSet<>();
  private final Set<Item> includedByName = new HashSet<>();
  private final Set<String> resources = new HashSet<>();
  private final Set<Path> metadata = new HashSet<>();
  private final Set<String> settings = new HashSet<>();
  private final SortedMap<String, LogLevel> logLevels = new TreeMap<>();
  private final SortedMap<String, Path> nativeLibraries = new TreeMap<>();
  private final List<Named> includedNames = new ArrayList<>();
  private final Program program;
  private final JdkImage jdk;
  private Jvm jvm;
  private Limits limits;

  private record Limits(int bytes, int objects) {}

  private ConfigurationReader(Path file, Lowered lowered, Diagnostics diagnostics) {
    this.file = file;
    this.diagnostics = diagnostics;
    program = lowered.program();
    jdk = program.jdk();
    frameworks = lowered.frameworks();
    names = new Names(lowered.program(), diagnostics);
    entryClasses.addAll(frameworks.drivers());
    included.addAll(frameworks.included());
    jvm = new JvmRuleReader(RuleKind.JVM.absent(), diagnostics).read(jdk);
    limits = limitsIn(RuleKind.LIMITS.absent(), diagnostics);
  }

  /**
   * The result has the classes of the lowered program. Throws with all errors, its own and those
   * already in {@code diagnostics}.
   */
  static Configuration read(ConfigurationFile file, Lowered lowered, Diagnostics diagnostics) {
    ConfigurationReader reader = new ConfigurationReader(file.path, lowered, diagnostics);
    FormCheck form = new FormCheck(diagnostics);
    for (Rule rule : file.rules) {
      if (form.passes(rule)) {
        reader.readerOf(rule.kind()).accept(rule);
      }
    }
    BoundaryRuleReader boundaryReader =
        new BoundaryRuleReader(
            reader.names, diagnostics, reader.entryClasses, lowered.frameworks());
    BoundaryRules boundary = boundaryReader.read(reader.aboutBoundary);
    TaintRules taint =
        new TaintRuleReader(reader.names, diagnostics)
            .read(reader.aboutTaint, reader.entryAndShieldClasses(boundary));
    Confinement confinement =
        new ConfinementReader(file.path, diagnostics, boundary).read(reader.aboutConfinement);
    Map<Item, String> excluded =
        new ExcludeReader(
                reader.names,
                diagnostics,
                Stream.concat(reader.entryClasses.stream(), boundary.shields().values().stream())
                    .toList(),
                reader.includedByName)
            .read(reader.exclusions);
    if (file.entryRules().findAny().isEmpty()) {
      diagnostics.error(
          file.path + ":1",
          "There is no <EntryClass>. Name the class that is to run in the enclave. [GEN105]");
    }
    diagnostics.failIfAnyError();
    return reader.finish(boundaryReader.rules(taint.isOn()), taint, confinement, excluded);
  }

  /** Rules that refer to the entry classes, or to one another, wait until all have been seen. */
  private Consumer<Rule> readerOf(RuleKind kind) {
    return switch (kind) {
      case MAIN_CLASS -> this::readMainClass;
      case ENTRY_CLASS -> this::readEntryClass;
      case INCLUDE -> this::readInclude;
      case EXCLUDE -> exclusions::add;
      case RESOURCE -> rule -> resources.addAll(names.findResources(rule));
      case METADATA -> this::readMetadata;
      case SETTING -> this::readSetting;
      case LOG -> this::readLog;
      case NATIVE_LIBRARY -> this::readNativeLibrary;
      case JVM -> rule -> jvm = new JvmRuleReader(rule, diagnostics).read(jdk);
      case LIMITS -> rule -> limits = limitsIn(rule, diagnostics);
      case ALLOW, SHIELD_CLASS, SHIELDS, OWNER, CALLBACK, SHARED_STATIC, SEPARATE ->
          aboutBoundary::add;
      case TAINT, SECRET, DECLASSIFY -> aboutTaint::add;
      case BACKEND, VERSION, MOUNT -> aboutConfinement::add;
    };
  }

  /** With their superclasses, but without what a framework or its integration declares. */
  private Stream<ClassInfo> entryAndShieldClasses(BoundaryRules boundary) {
    return Stream.concat(entryClasses.stream(), boundary.shields().values().stream())
        .flatMap(type -> type.lineage().stream())
        .filter(frameworks::isUsers);
  }

  private Configuration finish(
      BoundaryRules boundary,
      TaintRules taint,
      Confinement confinement,
      Map<Item, String> excluded) {
    return new Configuration(
        mainClass,
        sorted(entryClasses),
        sorted(included),
        Set.copyOf(includedByName),
        sorted(includedNames),
        excluded,
        sorted(resources),
        sorted(metadata),
        sorted(settings),
        Collections.unmodifiableSortedMap(logLevels),
        Collections.unmodifiableSortedMap(nativeLibraries),
        boundary,
        taint,
        confinement,
        frameworks,
        jvm,
        limits.bytes(),
        limits.objects(),
        Set.copyOf(entryClasses),
        applicationJars());
  }

  private Set<Container> applicationJars() {
    Set<Container> jars = Collections.newSetFromMap(new IdentityHashMap<>());
    Stream.ofNullable(mainClass).forEach(main -> jars.add(main.container()));
    entryClasses.stream()
        .filter(entry -> !frameworks.hasPackageOf(entry.name()))
        .map(ClassInfo::container)
        .filter(container -> !frameworks.isIntegration(container))
        .forEach(jars::add);
    return Collections.unmodifiableSet(jars);
  }

  private static Limits limitsIn(Rule rule, Diagnostics diagnostics) {
    if (!rule.text().isEmpty()) {
      diagnostics.error(
          rule.place(),
          "<Limits> takes no text. Write <Limits bytes=\"128MB\" objects=\"1000000\"/>. [GEN104]");
    }
    Quantities given = new Quantities(rule, diagnostics);
    return new Limits((int) given.number("bytes"), (int) given.number("objects"));
  }

  private void readInclude(Rule rule) {
    Named named = Named.parse(rule.text(), rule.place());
    if (named != null) {
      includedNames.add(named);
      return;
    }
    List<? extends Item> found = names.findIncluded(rule);
    included.addAll(found);
    includedByName.addAll(rule.text().contains("*") ? List.of() : found);
  }

  private void readMainClass(Rule rule) {
    mainClass = names.findClass(rule, rule.text());
    if (mainClass != null && MainMethod.of(mainClass) == null) {
      refuse(
          rule,
          mainClass
              + " has no main method that java could start. Name the class that starts the program, or remove the rule. [GEN110]");
    }
  }

  private void readEntryClass(Rule rule) {
    ClassInfo entry = names.findClass(rule, rule.text());
    String obstacle = entry == null ? null : obstacleToEntry(entry);
    if (obstacle != null) {
      refuse(rule, entry + " cannot be an entry class: " + obstacle + " [GEN112]");
    } else if (entry != null) {
      entryClasses.add(entry);
      Stream.ofNullable(Companions.of(entry, program))
          .filter(companion -> obstacleToEntry(companion) == null)
          .forEach(entryClasses::add);
    }
  }

  private @Nullable String obstacleToEntry(ClassInfo type) {
    if (type.isInterface()) {
      return "it is an interface. Name the class that implements it.";
    }
    if (type.isEnum() || type.isSubtypeOf("java/lang/Thread") || type.isThrowable()) {
      return "the host's JVM needs the state of an enum, a thread or an exception. Move the sensitive part to a class of its own.";
    }
    for (ClassInfo known : type.supertypes()) {
      for (String name : known.directSupertypeNames()) {
        if (!type.isSubtypeOf(name)) {
          return "its supertype "
              + name.replace('/', '.')
              + " is missing. Add it to the class path.";
        }
      }
    }
    return frameworks.integrations().stream()
        .map(integration -> integration.refusalOf(type))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private void readSetting(Rule rule) {
    if (rule.text().matches("[^\\s=*]+")) {
      settings.add(rule.text());
    } else {
      refuse(
          rule,
          "\""
              + rule.text()
              + "\" is not one name. Give each property or variable its own <Setting>, without a value. [GEN104]");
    }
  }

  private void readLog(Rule rule) {
    String logger = rule.text().replaceFirst("(^|\\.)\\*{1,2}$", "");
    String given = rule.attributes().getOrDefault("level", "");
    LogLevel level = EnumUtils.getEnumIgnoreCase(LogLevel.class, given.strip());
    if (level == null || logger.matches("(?s).*[\\s*].*")) {
      refuse(
          rule,
          "Write it as <Log level=\"debug\">com.acme</Log>, with one logger's name and one of the levels "
              + Arrays.toString(LogLevel.values())
              + ". [GEN104]");
    } else if (Objects.requireNonNullElse(logLevels.put(logger, level), level) != level) {
      refuse(rule, "Another <Log> gives the same logger another level. Keep one. [GEN104]");
    }
  }

  private void readMetadata(Rule rule) {
    Path folder = ConfigurationFile.fileOf(rule, file);
    if (Files.isDirectory(folder)) {
      metadata.add(folder);
    } else {
      refuse(
          rule,
          "There is no folder "
              + folder
              + ". Give the folder that holds the metadata, absolute or from the folder of this file. [GEN144]");
    }
  }

  private void readNativeLibrary(Rule rule) {
    Path library = ConfigurationFile.fileOf(rule, file);
    if (!Files.isRegularFile(library)) {
      refuse(
          rule,
          "There is no file "
              + library
              + ". Give the library's path, absolute or from the folder of this file. [GEN143]");
      return;
    }
    String name = String.valueOf(library.getFileName());
    Path other = nativeLibraries.put(name, library);
    if (name.contains("\n") || (other != null && !other.equals(library))) {
      refuse(rule, "The name " + name + " is taken or unusable. Rename the library. [GEN143]");
    }
  }

  private void refuse(Rule rule, String message) {
    diagnostics.error(rule.place(), message);
  }

  private static <T> List<T> sorted(Collection<T> values) {
    return values.stream().sorted(Comparator.comparing(Object::toString)).toList();
  }
}
