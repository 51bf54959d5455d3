package dev.genet.internal.model.config;

import static dev.genet.internal.model.config.Quantities.GB;
import static dev.genet.internal.model.config.Quantities.KB;
import static dev.genet.internal.model.config.Quantities.MB;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.integration.Frameworks;
import dev.genet.internal.model.integration.Installed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the rules of genet.xml their meaning. */
public final class ConfigurationReader {
  private static final List<String> RULES =
      List.of(
          "Allow",
          "Backend",
          "Callback",
          "Declassify",
          "EntryClass",
          "Include",
          "Jvm",
          "Limits",
          "MainClass",
          "Mount",
          "NativeLibrary",
          "Owner",
          "Resource",
          "Secret",
          "Setting",
          "SharedStatic",
          "ShieldClass",
          "Shields",
          "Taint",
          "Version");
  private static final Set<String> ONLY_ONCE =
      Set.of("MainClass", "Taint", "Backend", "Jvm", "Limits", "Shields", "Owner", "Version");
  private static final Map<String, List<String>> ATTRIBUTES =
      Map.of(
          "Allow",
          List.of("member", "path"),
          "Backend",
          List.of("insecurePartialJail"),
          "Mount",
          List.of("type", "readOnly", "from", "key"),
          "Version",
          List.of("product", "security", "oldest"),
          "Jvm",
          JvmRuleReader.ATTRIBUTES,
          "Limits",
          List.of("bytes", "objects"),
          "Shields",
          List.of("insecureKeyFile", "withholdMessages"),
          "Taint",
          List.of("nameSources"));

  private final Path file;
  private final Diagnostics diagnostics;
  private final Names names;
  private final Frameworks frameworks;
  private final Map<String, Rule> seen = new HashMap<>();

  private @Nullable ClassInfo mainClass;
  private final Set<ClassInfo> entryClasses = new HashSet<>();
  private final Set<Item> included = new LinkedHashSet<>();
  private final Set<Item> includedByName = new HashSet<>();
  private final Set<String> resources = new HashSet<>();
  private final Set<String> settings = new HashSet<>();
  private final SortedMap<String, Path> nativeLibraries = new TreeMap<>();
  private final List<Named> includedNames = new ArrayList<>();
  private Jvm jvm = Jvm.USUAL;
  private int byteLimit = (int) (128 * MB);
  private int objectLimit = 10_000_000;

  private ConfigurationReader(
      Path file, Program program, Frameworks frameworks, Diagnostics diagnostics) {
    this.frameworks = frameworks;
    entryClasses.addAll(frameworks.drivers());
    included.addAll(frameworks.included());
    this.file = file;
    this.diagnostics = diagnostics;
    names = new Names(program, diagnostics);
  }

  /** Throws with all errors, its own and those already in {@code diagnostics}. */
  public static Configuration read(Path file, Program program, Diagnostics diagnostics) {
    List<Rule> rules = RuleReader.read(file, diagnostics);
    Frameworks frameworks = Installed.addTo(program, namedEntries(rules, program), diagnostics);
    ConfigurationReader reader = new ConfigurationReader(file, program, frameworks, diagnostics);
    List<Rule> aboutEntries = new ArrayList<>();
    List<Rule> aboutTaint = new ArrayList<>();
    List<Rule> aboutConfinement = new ArrayList<>();
    rules.stream()
        .filter(reader::isWellFormed)
        .forEach(
            rule -> {
              if (BoundaryRuleReader.RULES.contains(rule.name())) {
                aboutEntries.add(rule);
              } else if (TaintRuleReader.RULES.contains(rule.name())) {
                aboutTaint.add(rule);
              } else if (ConfinementReader.RULES.contains(rule.name())) {
                aboutConfinement.add(rule);
              } else {
                reader.apply(rule);
              }
            });
    BoundaryRuleReader boundaryReader =
        new BoundaryRuleReader(
            reader.names, diagnostics, reader.entryClasses, frameworks.drivers());
    BoundaryRules boundary = boundaryReader.read(aboutEntries);
    TaintRules taint =
        new TaintRuleReader(reader.names, diagnostics)
            .read(aboutTaint, reader.entryAndShieldClasses(boundary));
    Confinement confinement =
        new ConfinementReader(file, diagnostics, boundary).read(aboutConfinement);
    if (!reader.seen.containsKey("EntryClass")) {
      diagnostics.error(
          file + ":1", "There is no <EntryClass>. Name the class that is to run in the enclave.");
    }
    diagnostics.failIfAnyError();
    return reader.finish(boundaryReader.rules(taint.isOn()), taint, confinement);
  }

  /** Without a class path: each binary name that the {@code EntryClass} rules could mean. */
  public static List<String> possibleEntryNames(Path file) {
    Diagnostics diagnostics = new Diagnostics();
    List<Rule> rules = RuleReader.read(file, diagnostics);
    diagnostics.failIfAnyError();
    return rules.stream()
        .filter(rule -> rule.name().equals("EntryClass"))
        .flatMap(
            rule ->
                Stream.iterate(
                    rule.text().replace('/', '.'),
                    Objects::nonNull,
                    name -> name.contains(".") ? name.replaceFirst("\\.([^.]*)$", "\\$$1") : null))
        .toList();
  }

  /** Mistakes are reported later, in the order of the rules. */
  private static List<ClassInfo> namedEntries(List<Rule> rules, Program program) {
    Names quiet = new Names(program, new Diagnostics());
    return sorted(
        rules.stream()
            .filter(rule -> rule.name().equals("EntryClass") && !rule.text().isEmpty())
            .map(rule -> quiet.findClass(rule, rule.text()))
            .filter(Objects::nonNull)
            .toList());
  }

  /** With their superclasses, but without what a framework or its integration declares. */
  private Stream<ClassInfo> entryAndShieldClasses(BoundaryRules boundary) {
    return Stream.concat(entryClasses.stream(), boundary.shields().values().stream())
        .flatMap(type -> type.lineage().stream())
        .filter(frameworks::isUsers);
  }

  private Configuration finish(BoundaryRules boundary, TaintRules taint, Confinement confinement) {
    return new Configuration(
        mainClass,
        sorted(entryClasses),
        sorted(included),
        Set.copyOf(includedByName),
        sorted(includedNames),
        sorted(resources),
        sorted(settings),
        Collections.unmodifiableSortedMap(nativeLibraries),
        boundary,
        taint,
        confinement,
        frameworks,
        jvm,
        byteLimit,
        objectLimit);
  }

  private boolean isWellFormed(Rule rule) {
    List<String> attributes = ATTRIBUTES.getOrDefault(rule.name(), List.of());
    if (!RULES.contains(rule.name())) {
      String suggestion = Spelling.suggest(rule.name(), RULES);
      return refuse(
          rule,
          "There is no rule <"
              + rule.name()
              + ">."
              + (suggestion.isEmpty()
                  ? " The rules are " + String.join(", ", RULES) + "."
                  : suggestion));
    }
    for (String attribute : rule.attributes().keySet()) {
      if (!attributes.contains(attribute)) {
        String suggestion = Spelling.suggest(attribute, attributes);
        refuse(
            rule,
            "<"
                + rule.name()
                + "> has no attribute "
                + attribute
                + " in this release."
                + (suggestion.isEmpty() ? " Remove it." : suggestion));
      }
    }
    Rule earlier = seen.putIfAbsent(rule.name(), rule);
    if (earlier != null && ONLY_ONCE.contains(rule.name())) {
      return refuse(
          rule, "<" + rule.name() + "> is already given at " + earlier.place() + ". Keep one.");
    }
    if (rule.text().isEmpty() && attributes.isEmpty()) {
      return refuse(rule, "<" + rule.name() + "> is empty. Fill it in, or remove it.");
    }
    return true;
  }

  private void apply(Rule rule) {
    switch (rule.name()) {
      case "MainClass" -> readMainClass(rule);
      case "EntryClass" -> readEntryClass(rule);
      case "Include" -> readInclude(rule);
      case "Resource" -> resources.addAll(names.findResources(rule));
      case "Setting" -> readSetting(rule);
      case "NativeLibrary" -> readNativeLibrary(rule);
      case "Jvm" -> jvm = new JvmRuleReader(rule, diagnostics).read();
      default -> {
        if (!rule.text().isEmpty()) {
          refuse(
              rule, "<Limits> takes no text. Write <Limits bytes=\"128MB\" objects=\"1000000\"/>.");
        }
        Quantities limits = new Quantities(rule, diagnostics);
        byteLimit = (int) limits.size("bytes", byteLimit, KB, GB);
        objectLimit = limits.count("objects", objectLimit, 16, 250_000_000);
      }
    }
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
    if (mainClass != null && mainClass.resolveMethod("main([Ljava/lang/String;)V") == null) {
      refuse(
          rule,
          mainClass
              + " has no main(String[]) method. Name the class that starts the program, or remove the rule.");
    }
  }

  private void readEntryClass(Rule rule) {
    ClassInfo entry = names.findClass(rule, rule.text());
    String obstacle = entry == null ? null : obstacleToEntry(entry);
    if (obstacle != null) {
      refuse(rule, entry + " cannot be an entry class: " + obstacle);
    } else if (entry != null) {
      entryClasses.add(entry);
    }
  }

  private @Nullable String obstacleToEntry(ClassInfo type) {
    if (type.isInterface()) {
      return "it is an interface. Name the class that implements it.";
    }
    if (type.isEnum()
        || type.isSubtypeOf("java/lang/Thread")
        || type.isSubtypeOf("java/lang/Throwable")) {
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
              + "\" is not one name. Give each property or variable its own <Setting>, without a value.");
    }
  }

  private void readNativeLibrary(Rule rule) {
    Path library = file.resolveSibling(rule.text()).normalize();
    if (!Files.isRegularFile(library)) {
      refuse(
          rule,
          "There is no file "
              + library
              + ". Give the library's path, absolute or from the folder of this file.");
      return;
    }
    String name = String.valueOf(library.getFileName());
    Path other = nativeLibraries.put(name, library);
    if (name.contains("\n") || (other != null && !other.equals(library))) {
      refuse(rule, "The name " + name + " is taken or unusable. Rename the library.");
    }
  }

  private boolean refuse(Rule rule, String message) {
    diagnostics.error(rule.place(), message);
    return false;
  }

  private static <T> List<T> sorted(Collection<T> values) {
    return values.stream().sorted(Comparator.comparing(Object::toString)).toList();
  }
}
