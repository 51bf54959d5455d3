package dev.genet.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import dev.genet.Enclave;
import dev.genet.internal.partitioner.report.Report;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;

/** The differential harness: one program, which runs plain and partitioned. */
final class App {
  static final Path CHECKOUT = Path.of(System.getProperty("genet.checkout")).normalize();

  /**
   * With {@code -Dgenet.taint=explicit}, every program is tracked, with a secret that none uses.
   */
  static final String TAINT = System.getProperty("genet.taint", "off");

  /** For a program that lets decrypted data out on purpose, which tracking would block. */
  static final String UNTRACKED = "<Taint>off</Taint>";

  /** With {@code -Dgenet.backend=gramine-direct}, every program runs only there. */
  private static final String BACKEND = System.getProperty("genet.backend", "process");

  /** With {@code -Dgenet.compiler=c2}, every program runs on that trimmed JVM. */
  private static final String COMPILER = System.getProperty("genet.compiler");

  /** With {@code -Dgenet.hostJdk=HOME}, every host runs on that JDK, which is 17 or later. */
  private static final String HOST_JDK = System.getProperty("genet.hostJdk");

  final Path folder;
  final Path classes;
  final Path config;
  Path output;
  final List<String> classPath = new ArrayList<>();
  final List<String> jvmOptions = new ArrayList<>();
  final Map<String, String> environment = new HashMap<>(Map.of("LC_ALL", "C.UTF-8"));
  Path javaHome = Path.of(System.getProperty("java.home"));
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
    }
  }

  /** The program in the package of {@code main}, with the JARs that hold the other classes. */
  static App of(Path folder, Class<?> main, Class<?>... libraries) throws IOException {
    App app = new App(folder);
    app.main = main.getName();
    String path = main.getPackageName().replace('.', '/');
    FileUtils.copyDirectory(
        locationOf(main).resolve(path).toFile(), app.classes.resolve(path).toFile());
    Arrays.stream(libraries).forEach(library -> app.classPath.add(locationOf(library).toString()));
    return app;
  }

  /** A small program, whose main class is {@code Main}. */
  static App compile(Path folder, String... sources) throws IOException {
    App app = new App(folder);
    javac(app.classes, List.of(), sources);
    return app;
  }

  static App empty(Path folder) throws IOException {
    return new App(folder);
  }

  static Path javac(Path classes, List<String> options, String... sources) throws IOException {
    Path sourceFolder =
        Files.createTempDirectory(Files.createDirectories(classes).getParent(), "src");
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-d",
                classes.toString(),
                "-encoding",
                "UTF-8",
                "-proc:none",
                "-cp",
                classes + ":" + locationOf(Enclave.class)));
    arguments.addAll(options);
    for (String source : sources) {
      Matcher name = Pattern.compile("(?:class|interface|enum|record) (\\w+)").matcher(source);
      assertThat(name.find()).isTrue();
      arguments.add(
          Files.writeString(sourceFolder.resolve(name.group(1) + ".java"), source).toString());
    }
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(status).as(messages.toString(UTF_8)).isZero();
    return classes;
  }

  static Path locationOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  static String jdkTool(String name) {
    return System.getProperty("java.home") + "/bin/" + name;
  }

  App mainClass(String name) {
    main = name;
    return this;
  }

  /** For Java 17 and later. From 24 on, a JVM warns of a native library unless it is allowed. */
  App hostOn(Path home) {
    javaHome = home;
    jvmOptions.add("--enable-native-access=ALL-UNNAMED");
    return this;
  }

  App file(String path, String text) throws IOException {
    Files.createDirectories(classes.resolve(path).getParent());
    Files.writeString(classes.resolve(path), text);
    return this;
  }

  /** Each rule is XML, or else the name of an entry class in the main class's package. */
  App configure(String... rules) throws IOException {
    String prefix = main.substring(0, main.lastIndexOf('.') + 1);
    Files.writeString(
        config,
        Arrays.stream(rules)
            .map(
                rule ->
                    rule.startsWith("<") ? rule : "<EntryClass>" + prefix + rule + "</EntryClass>")
            .collect(
                Collectors.joining(
                    "\n",
                    "<Enclave><MainClass>" + main + "</MainClass>\n",
                    (TAINT.equals("off") || String.join("", rules).contains("<Taint")
                            ? ""
                            : tracking(TAINT))
                        + "\n</Enclave>\n")));
    return this;
  }

  static String tracking(String mode) {
    return "<Taint>" + mode + "</Taint><Secret>java.io.Console#readPassword</Secret>";
  }

  List<String> partitionArguments(String... more) {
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

  Outcome tryPartition(String... more) {
    lastPartition = partitionArguments(more);
    twinIsCurrent = false;
    return Outcome.ofGenet(lastPartition);
  }

  App partition(String... rules) throws IOException {
    configure(rules).tryPartition().succeeded();
    return this;
  }

  Outcome trace(String... arguments) {
    return Outcome.ofGenet(
        Stream.concat(
                Stream.of("trace", "--config", config.toString(), "--"),
                java(locationOf(Enclave.class), arguments).command().stream())
            .toList());
  }

  Outcome plain(String... arguments) {
    return Outcome.of(java(locationOf(Enclave.class), arguments));
  }

  Outcome partitioned(String... arguments) {
    return Outcome.of(java(output.resolve("host.jar"), arguments));
  }

  /** Runs plain, partitioned and under any Gramine, requires the same output, and returns it. */
  String same(String... arguments) {
    Outcome plain = plain(arguments);
    assertThat(plain.succeeded()).isNotEmpty();
    assertSame(partitioned(arguments), plain);
    if (Prerequisites.HAS_GRAMINE && BACKEND.equals("process") && !lastPartition.isEmpty()) {
      assertSame(Outcome.of(java(underGramine().output.resolve("host.jar"), arguments)), plain);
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
  App underGramine() {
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

  static String withBackend(String rules, String backend) {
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
  List<String> partitionUntilItRuns(String... rules) throws IOException {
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

  ProcessBuilder java(Path first, String... arguments) {
    List<String> command = new ArrayList<>(List.of(javaHome + "/bin/java", "-Duser.timezone=UTC"));
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", first + ":" + String.join(":", classPath), main));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    return builder;
  }

  Report report() throws IOException {
    return new Gson().fromJson(Files.readString(output.resolve("report.json")), Report.class);
  }

  /**
   * Has the JVM verify each class of enclave.jar but the JDK's. One may fail only as its original
   * does.
   */
  void assertEnclaveVerifies() throws IOException, ClassNotFoundException {
    Path jar = output.resolve("enclave.jar");
    try (JarFile entries = new JarFile(jar.toFile());
        URLClassLoader shredded = loaderOf(List.of(jar.toString()));
        URLClassLoader original = loaderOf(classPath)) {
      for (String file :
          entries.stream()
              .map(JarEntry::getName)
              .filter(name -> name.endsWith(".class"))
              .toList()) {
        String name = file.replaceFirst("\\.class$", "").replace('/', '.');
        if (ClassLoader.getPlatformClassLoader().getResource(file) != null) {
          continue;
        }
        try {
          link(shredded, name);
        } catch (LinkageError e) {
          assertThatThrownBy(() -> link(original, name), "%s fails with %s", name, e)
              .isInstanceOf(e.getClass());
        }
      }
    }
  }

  /** HotSpot links a class before it lists its members. */
  private static void link(ClassLoader loader, String name) throws ClassNotFoundException {
    Class<?> type = loader.loadClass(name);
    assertThat(
            List.of(
                type.getDeclaredMethods(),
                type.getDeclaredFields(),
                type.getDeclaredConstructors()))
        .hasSize(3);
  }

  private static URLClassLoader loaderOf(List<String> paths) throws IOException {
    return new URLClassLoader(
        FileUtils.toURLs(paths.stream().map(File::new).toArray(File[]::new)),
        ClassLoader.getPlatformClassLoader());
  }
}
