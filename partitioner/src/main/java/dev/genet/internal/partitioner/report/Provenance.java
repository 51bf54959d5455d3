package dev.genet.internal.partitioner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.model.Revision;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Rules;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.wire.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * The contents of provenance.json: what went into a build, which no class file can tell an auditor.
 * Like the report it holds no time and no path of the machine.
 *
 * @param rules those of genet.xml that the enclave's tables do not show
 * @param jdkCodecs the type that each codec of the JDK rebuilds, by its number
 */
public record Provenance(
    int formatVersion,
    Subject application,
    Map<String, List<String>> rules,
    Input genet,
    Input jdk,
    List<Input> classPath,
    Map<Integer, String> jdkCodecs) {
  public static final String FILE = "provenance.json";

  private static final Pattern LICENCE =
      Pattern.compile("(?i)(META-INF/)?(LICEN[CS]E|NOTICE|COPYING)[^/]*(?<!\\.class)");
  private static final Pattern MAVEN =
      Pattern.compile("META-INF/maven/[^/]+/[^/]+/pom\\.properties");

  /**
   * A JAR, a folder, the JDK or Genet's runtime.
   *
   * @param coordinates {@code group:artifact:version}, if known
   * @param classes the binary names of those that the enclave takes from it
   * @param licences the texts of its licence files, if the enclave takes anything from it
   */
  public record Input(
      String name,
      @Nullable String coordinates,
      String sha256,
      List<String> classes,
      Map<String, String> licences) {}

  /**
   * The program. {@code input} is the name of the one that has its main class, or its entry
   * classes.
   */
  public record Subject(String input, @Nullable String coordinates, @Nullable String commit) {}

  /** {@code coordinates} are those that a front end knows, by the real path of each JAR. */
  public static Provenance of(
      Plan plan,
      Program program,
      Cache cache,
      Map<Path, String> coordinates,
      Revision revision,
      Report.Housing housing)
      throws IOException {
    IdentityHashMap<Container, List<String>> taken = new IdentityHashMap<>();
    for (String name : plan.enclave().classes()) {
      taken.computeIfAbsent(program.containerOf(name), key -> new ArrayList<>()).add(name);
    }
    Container own = containerOfApplication(plan, program);
    String ownCoordinates =
        ObjectUtils.firstNonNull(
            coordinates.get(own.path()), revision.coordinates(), coordinatesIn(own));
    List<Input> classPath = new ArrayList<>();
    for (Container container : program.classPath().containers()) {
      List<String> classes = Reporter.binaryNames(taken.getOrDefault(container, List.of()));
      boolean used =
          !classes.isEmpty()
              || plan.enclave().resources().keySet().stream()
                  .anyMatch(path -> container.files().contains(path));
      String known = container == own ? ownCoordinates : coordinates.get(container.path());
      classPath.add(
          new Input(
              container.label(),
              known != null ? known : coordinatesIn(container),
              container.isFolder() || plan.rules().integrations().contains(container.label())
                  ? digestOfFiles(container, "")
                  : cache.sha256(container.path()),
              classes,
              used ? licencesIn(container) : Map.of()));
    }
    Container runtime = program.runtime();
    Map<Integer, String> codecs = new TreeMap<>();
    JdkCodecs.all().forEach(value -> codecs.put(value.number, value.type.getName()));
    return new Provenance(
        1,
        new Subject(
            own.label(),
            ownCoordinates,
            revision.commit() != null ? revision.commit() : commitIn(own)),
        rulesOf(plan, housing),
        new Input(
            JdkChapter.GENET,
            coordinatesIn(runtime),
            digestOfFiles(runtime, "dev/genet/"),
            List.of(),
            Map.of()),
        new Input(
            "JDK " + program.jdk().version(),
            null,
            cache.sha256(program.jdk().home().resolve("lib/modules")),
            List.of(),
            Map.of()),
        classPath,
        codecs);
  }

  private static Container containerOfApplication(Plan plan, Program program) {
    return Stream.concat(
            Stream.ofNullable(plan.rules().mainClass()), plan.boundary().entryClasses().stream())
        .map(name -> program.get(name).container())
        .min(Comparator.comparing(container -> !plan.rules().isApplication(container)))
        .orElseThrow();
  }

  /** As the usual plugins of Maven and Gradle record it. */
  private static @Nullable String commitIn(Container container) throws IOException {
    Properties git = new Properties();
    if (container.files().contains("git.properties")) {
      git.load(new ByteArrayInputStream(container.read("git.properties")));
    }
    String commit = git.getProperty("git.commit.id.full", git.getProperty("git.commit.id"));
    return commit != null && Boolean.parseBoolean(git.getProperty("git.dirty"))
        ? commit + "-dirty"
        : commit;
  }

  private static Map<String, List<String>> rulesOf(Plan plan, Report.Housing housing) {
    Rules given = plan.rules();
    Map<String, List<String>> rules = new TreeMap<>();
    Map.of(
            "MainClass",
            Stream.ofNullable(given.mainClass()).map(Symbol::ofClass),
            "Include",
            Stream.concat(
                given.included().stream()
                    .filter(item -> !given.includedByIntegrations().contains(item)),
                given.includedNames().stream()),
            "Resource",
            given.resources().stream(),
            "Allow",
            given.allows().stream(),
            "NativeLibrary",
            plan.capabilities().nativeLibraries().keySet().stream(),
            "Backend",
            Stream.of(plan.capabilities().confinement().backend()),
            "Taint",
            Stream.of(plan.taint().mode()),
            "Secret",
            plan.taint().secrets().stream(),
            "Declassify",
            plan.taint().declassifiers().stream(),
            "Jvm",
            Stream.of(plan.capabilities().jvm()))
        .forEach(
            (name, values) ->
                rules.put(name, values.map(Object::toString).sorted().distinct().toList()));
    rules.put("Separate", given.separate());
    rules.put(
        "Exclude", given.excluded().patterns().values().stream().sorted().distinct().toList());
    if (housing.sgx() != null && housing.sgx().developmentKey()) {
      rules.put("sgxKey", List.of("development"));
    }
    return rules;
  }

  /** A JAR that bundles others has their files too, and then only its name can tell its own. */
  private static @Nullable String coordinatesIn(Container container) throws IOException {
    List<String> files =
        container.files().subSet("META-INF/maven/", "META-INF/maven0").stream()
            .filter(MAVEN.asMatchPredicate())
            .toList();
    for (String file : files) {
      Properties pom = new Properties();
      pom.load(new ByteArrayInputStream(container.read(file)));
      String artifact = pom.getProperty("artifactId");
      String version = pom.getProperty("version");
      if (files.size() == 1 || container.label().startsWith(artifact + "-" + version)) {
        return pom.getProperty("groupId") + ":" + artifact + ":" + version;
      }
    }
    return null;
  }

  private static Map<String, String> licencesIn(Container container) {
    Map<String, String> texts = new TreeMap<>();
    container.files().stream()
        .filter(file -> !file.endsWith(".class"))
        .filter(LICENCE.asMatchPredicate())
        .forEach(file -> texts.put(file, new String(container.read(file), UTF_8)));
    return texts;
  }

  /** That of the list which {@code sha256sum} prints for the files, in the order of their names. */
  private static String digestOfFiles(Container container, String prefix) {
    return Bytes.sha256(
        container.files().stream()
            .filter(file -> file.startsWith(prefix))
            .map(file -> Bytes.sha256(container.read(file)) + "  " + file + "\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8));
  }
}
