package dev.genet.kit.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.genet.Enclave;
import dev.genet.internal.partitioner.jdk.PackageSize;
import dev.genet.internal.partitioner.report.Report;
import dev.genet.kit.Javac;
import dev.genet.kit.OwnClasses;
import dev.genet.kit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The differential harness: one program, which runs plain and partitioned. */
public final class App {
  public static final Path CHECKOUT = Path.of(System.getProperty("genet.checkout")).normalize();

  /**
   * With {@code -Dgenet.taint=explicit}, every program is tracked, with a secret that none uses.
   */
  public static final String TAINT = System.getProperty("genet.taint", "off");

  /** For a program that lets decrypted data out on purpose, or a test of the unwoven classes. */
  public static final String UNTRACKED = "<Taint>off</Taint>";

  /** With {@code -Dgenet.backend=gramine-direct}, every program runs only there. */
  private static final String BACKEND = System.getProperty("genet.backend", "process");

  /** With {@code -Dgenet.compiler=c2}, every program runs on that trimmed JVM. */
  private static final @Nullable String COMPILER = System.getProperty("genet.compiler");

  /** With {@code -Dgenet.hostJdk=HOME}, every host runs on that JDK, which is 17 or later. */
  private static final @Nullable String HOST_JDK = System.getProperty("genet.hostJdk");

  public static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

  public final Path folder;
  public final Path classes;
  public final Path config;
  public Path output;
  public final List<String> classPath = new ArrayList<>();
  public final List<String> jvmOptions = new ArrayList<>();
  public final Map<String, String> environment = new HashMap<>(Map.of("LC_ALL", "C.UTF-8"));
  public Path javaHome = Path.of(System.getProperty("java.home"));
  private String main = "Main";
  private List<String> lastPartition = List.of();
  private boolean twinIsCurrent;

  private App(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    classes = Files.createDirectories(folder.resolve("classes"));
    config = folder.resolve("genet.xml");
    output = folder.resolve("out");
    classPath.add(classes.toString());
    if (HOST_JDK != null) {
      hostOn(Path.of(HOST_JDK));
    } else if (Runtime.version().feature() > 21) {
      hostOn(javaHome);
    }
  }

  /** The program in the package of {@code main}, with the JARs that hold the other classes. */
  public static App of(Path folder, Class<?> main, Class<?>... libraries) throws IOException {
    App app = new App(folder);
    app.main = main.getName();
    OwnClasses.copyPackage(main, app.classes);
    Arrays.stream(libraries).forEach(library -> app.classPath.add(locationOf(library).toString()));
    return app;
  }

  /** A small program, whose main class is {@code Main}. */
  public static App compile(Path folder, String... sources) throws IOException {
    App app = new App(folder);
    javac(app.classes, List.of(), sources);
    return app;
  }

  public static App empty(Path folder) throws IOException {
    return new App(folder);
  }

  public static Path javac(Path classes, List<String> options, String... sources)
      throws IOException {
    Stream<String> classPath = Stream.of("-cp", classes + ":" + locationOf(Enclave.class));
    return Javac.compileInto(classes, Stream.concat(classPath, options.stream()).toList(), sources);
  }

  public static Path locationOf(Class<?> type) {
    return OwnClasses.locationOf(type);
  }

  public static String jdkTool(String name) {
    return System.getProperty("java.home") + "/bin/" + name;
  }

  public App mainClass(String name) {
    main = name;
    return this;
  }

  /** For Java 17 and later. From 24 on, a JVM warns of a native library unless it is allowed. */
  public App hostOn(Path home) {
    javaHome = home;
    jvmOptions.remove(NATIVE_ACCESS);
    jvmOptions.add(NATIVE_ACCESS);
    return this;
  }

  public App hostOnJava8(Path home) {
    javaHome = home;
    jvmOptions.remove(NATIVE_ACCESS);
    return this;
  }

  public App file(String path, String text) throws IOException {
    Files.createDirectories(classes.resolve(path).getParent());
    Files.writeString(classes.resolve(path), text);
    return this;
  }

  /** Each rule is XML, or else the name of an entry class in the main class's package. */
  public App configure(String... rules) throws IOException {
    String xml = Project.xml(main, rules);
    Files.writeString(
        config,
        TAINT.equals("off") || xml.contains("<Taint")
            ? xml
            : xml.replace("\n</Enclave>", tracking(TAINT) + "\n</Enclave>"));
    return this;
  }

  public static String tracking(String mode) {
    return "<Taint>" + mode + "</Taint><Secret>java.io.Console#readPassword</Secret>";
  }

  public List<String> partitionArguments(String... more) {
    if (!BACKEND.equals("process") || COMPILER != null) {
      try {
        Files.writeString(config, withJvm(withBackend(Files.readString(config), BACKEND)));
      } catch (IOException e) {
        throw new AssertionError(e);
      }
    }
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "partition",
                "--config",
                config.toString(),
                "--classpath",
                String.join(":", classPath),
                "--output",
                output.toString()));
    arguments.addAll(List.of(more));
    return arguments;
  }

  public Outcome tryPartition(String... more) {
    lastPartition = partitionArguments(more);
    twinIsCurrent = false;
    return Outcome.ofGenet(lastPartition);
  }

  public App partition(String... rules) throws IOException {
    configure(rules).tryPartition().succeeded();
    return this;
  }

  public Outcome trace(String... arguments) {
    return Outcome.ofGenet(
        Stream.concat(
                Stream.of("trace", "--config", config.toString(), "--"),
                java(locationOf(Enclave.class), arguments).command().stream())
            .toList());
  }

  public Outcome plain(String... arguments) {
    return Outcome.of(java(locationOf(Enclave.class), arguments));
  }

  public Outcome partitioned(String... arguments) {
    return Outcome.of(java(output.resolve("host.jar"), arguments));
  }

  /** Runs partitioned, and requires success and an enclave's answer to at least one call. */
  public Outcome inEnclave(String... arguments) {
    return Witness.run(java(output.resolve("host.jar"), arguments));
  }

  /** Runs plain, in an enclave and under any Gramine, requires the same output, and returns it. */
  public String same(String... arguments) {
    Outcome plain = plain(arguments);
    assertThat(plain.succeeded()).isNotEmpty();
    assertSame(inEnclave(arguments), plain);
    if (Prerequisites.HAS_GRAMINE && BACKEND.equals("process") && !lastPartition.isEmpty()) {
      assertSame(Witness.run(java(underGramine().output.resolve("host.jar"), arguments)), plain);
      System.err.println(
          "The same under gramine-direct: " + main + " " + String.join(" ", arguments));
    }
    return plain.out();
  }

  private static void assertSame(Outcome partitioned, Outcome plain) {
    assertThat(partitioned.succeeded().lines())
        .containsExactlyElementsOf(plain.out().lines().toList());
    assertThat(partitioned.err()).isEqualTo(plain.err());
  }

  /** The last partition again, for the other back end. */
  public App underGramine() {
    try {
      App twin = new App(folder);
      twin.output = folder.resolve("gramine-out");
      if (!twinIsCurrent) {
        Path rules =
            Files.writeString(
                folder.resolve("gramine.xml"),
                withBackend(Files.readString(config), "gramine-direct"));
        List<String> arguments = new ArrayList<>(lastPartition);
        arguments.set(arguments.indexOf("--config") + 1, rules.toString());
        arguments.set(arguments.indexOf("--output") + 1, twin.output.toString());
        Outcome.ofGenet(arguments).succeeded();
        twinIsCurrent = true;
      }
      return twin;
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  public static String withBackend(String rules, String backend) {
    return backend.equals("process") || rules.contains("<Backend")
        ? rules
        : rules.replace("</Enclave>", "<Backend>" + backend + "</Backend></Enclave>");
  }

  private static String withJvm(String rules) {
    return COMPILER == null || rules.contains("</Jvm>")
        ? rules
        : (rules.contains("<Jvm") ? rules : rules.replace("</Enclave>", "<Jvm/></Enclave>"))
            .replaceFirst("(<Jvm[^>]*)/>", "$1 compiler='" + COMPILER + "'>trimmed</Jvm>");
  }

  /** Does as a user would: adds the rules that each failure names, until none is left. */
  public List<String> partitionUntilItRuns(String... rules) throws IOException {
    List<String> added = new ArrayList<>();
    while (true) {
      Outcome run =
          partition(Stream.concat(Arrays.stream(rules), added.stream()).toArray(String[]::new))
              .partitioned();
      if (run.status() == 0) {
        return added;
      }
      List<String> named =
          Pattern.compile("<(Include|Resource)>.*?</\\1>")
              .matcher(run.err())
              .results()
              .map(MatchResult::group)
              .distinct()
              .toList();
      assertThat(named)
          .as("new rules in: %s", run.err())
          .isNotEmpty()
          .doesNotContainAnyElementsOf(added.isEmpty() ? List.of("") : added);
      added.addAll(named);
    }
  }

  public ProcessBuilder java(Path first, String... arguments) {
    List<String> command = new ArrayList<>(List.of(javaHome + "/bin/java", "-Duser.timezone=UTC"));
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", first + ":" + String.join(":", classPath), main));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    return builder;
  }

  /**
   * Counts every method in the JAR's class files. The limits are those on 17, and others have none.
   */
  public void assertKeepsAtMost(int classes, int methods) throws IOException {
    IntSummaryStatistics counts = new IntSummaryStatistics();
    try (ZipFile jar = new ZipFile(output.resolve("enclave.jar").toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class") && !entry.getName().endsWith("module-info.class")) {
          counts.accept(PackageSize.countMethods(jar.getInputStream(entry).readAllBytes()));
        }
      }
    }

    if (Runtime.version().feature() == 17) {
      assertThat(counts.getCount()).as("classes").isLessThanOrEqualTo(classes);
      assertThat(counts.getSum()).as("methods").isLessThanOrEqualTo(methods);
    }
  }

  public Report report() throws IOException {
    return new Gson().fromJson(Files.readString(output.resolve("report.json")), Report.class);
  }

  /**
   * Has the JVM verify each class of enclave.jar but the JDK's. One may fail only as its original
   * does.
   */
  public void assertEnclaveVerifies() throws IOException, ClassNotFoundException {
    Linking.assertVerifies(output.resolve("enclave.jar"), classPath);
  }
}
