package dev.genet.system.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Jars;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import dev.genet.kit.harness.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One file to deploy. The plugin's own tests add shaded and Spring Boot JARs. */
class DeployIT {
  private static final String SECRET = "kept inside";
  private static final String PRINTED = "11 [1, 2] Note[text=a] refused 7.1\n";

  @TempDir static Path shared;
  @TempDir Path folder;

  static Path config;
  static Path provided;
  static Path jar;
  static Path war;
  static Path partitionedJar;
  static Path partitionedWar;
  static Outcome warBuild;

  /**
   * One entry class is in a provided JAR. The other is in the application's JAR, or in a signed
   * multi-release JAR that is nested in its WAR.
   */
  @BeforeAll
  static void partition() throws IOException {
    Path container =
        App.javac(
            shared.resolve("container"),
            List.of("--release", "8"),
            "package container; public class Clock { public int now() { return 1; } }");
    provided = Jars.pack(container, shared.resolve("container.jar"), "Implementation-Version: 7.1");
    String vault =
        """
        package lib; import java.util.*;
        public class Vault {
          public static class Note { String text = "a"; public String toString() { return "Note[text=" + text + "]"; } }
          public static class Numbers extends ArrayList<Integer> {}
          public static class Refused extends Exception { Refused() { super("refused"); } }
          public int size() { return "%s".length(); }
          public Note fill(Numbers numbers) { numbers.add(2); return new Note(); }
          public void refuse() throws Refused { throw new Refused(); } }
        """
            .formatted(SECRET);
    Path library = App.javac(shared.resolve("library"), List.of("--release", "8"), vault);
    App.javac(library.resolve("META-INF/versions/11"), List.of("--release", "11"), vault);
    Path webInf = shared.resolve("web/WEB-INF");
    List<String> options = List.of("--release", "8", "-cp", library + ":" + provided);
    String main =
        """
        package app; import lib.Vault; import container.Clock;
        public class Main { public static void main(String[] a) {
          if (Boolean.getBoolean("interrupt")) Thread.currentThread().interrupt();
          Vault vault = new Vault(); Vault.Numbers numbers = new Vault.Numbers(); numbers.add(new Clock().now());
          Object note = vault.fill(numbers);
          try { vault.refuse(); } catch (Vault.Refused e) {
            System.out.println(vault.size() + " " + numbers + " " + note + " " + e.getMessage() + " "
                + Clock.class.getPackage().getImplementationVersion()); } } }
        """;
    App.javac(webInf.resolve("classes"), options, main);
    Path nested = Jars.pack(library, webInf.resolve("lib/vault.jar"), "Multi-Release: true");
    Jars.sign(nested, Jars.addKey(shared.resolve("keys.p12"), "maker", "EC"), "maker", "MAKER");
    Files.writeString(webInf.resolveSibling("index.html"), "<p>Hello");
    war = Jars.pack(webInf.getParent(), shared.resolve("app.war"), "Created-By: a test");
    App.javac(library, options, main);
    jar =
        Jars.pack(library, shared.resolve("app.jar"), "Multi-Release: true\nMain-Class: app.Main");
    config =
        Files.writeString(
            shared.resolve("genet.xml"),
            "<Enclave><MainClass>app.Main</MainClass><EntryClass>lib.Vault</EntryClass>"
                + "<EntryClass>container.Clock</EntryClass></Enclave>");

    Outcome.ofGenet(arguments(jar, shared.resolve("jar-out"))).succeeded();
    partitionedJar = shared.resolve("app-genet.jar");
    partitionedWar = shared.resolve("webapps/ROOT.war");
    warBuild =
        Outcome.ofGenet(
            arguments(war, shared.resolve("war-out"), "--archive-output", partitionedWar));
    warBuild.succeeded();
  }

  @Test
  void jarRunsAloneAsThePlainOneDoes() {
    assertThat(java("-cp", jar + ":" + provided, "app.Main").succeeded()).isEqualTo(PRINTED);
    assertThat(Witness.run(new ProcessBuilder(command("-jar", partitionedJar))).out())
        .isEqualTo(PRINTED);
    Outcome.ofGenet(List.of("verify", shared + "/jar-out")).succeeded();
  }

  @Test
  void interruptedThreadCanUnpack() {
    assertThat(java("-Dinterrupt=true", "-jar", partitionedJar).succeeded()).isEqualTo(PRINTED);
  }

  @Test
  void hostMayRunJava8() {
    Path home = Prerequisites.requireJava(8, "DeployIT#hostMayRunJava8");
    List<String> command =
        words(home + "/bin/java", "-Djava.io.tmpdir=" + folder, "-jar", partitionedJar);
    assertThat(Outcome.of(command).succeeded()).isEqualTo(PRINTED);
  }

  @Test
  void explodedWarRunsInAnyOrder() throws IOException {
    Path webInf = explode(partitionedWar).resolve("WEB-INF");
    for (String classPath : List.of("%1$s/classes:%1$s/lib/*", "%1$s/lib/*:%1$s/classes")) {
      // A folder on the class path has no manifest to give a version.
      assertThat(java("-cp", classPath.formatted(webInf), "app.Main").succeeded())
          .isEqualTo(PRINTED.replace("7.1", "null"));
    }
    assertThat(warBuild.err()).contains("app.war!/WEB-INF/lib/vault.jar", "was signed");
    try (ZipFile before = new ZipFile(war.toFile());
        ZipFile after = new ZipFile(partitionedWar.toFile())) {
      assertThat(after.getEntry("index.html").getTime())
          .isEqualTo(before.getEntry("index.html").getTime());
    }
  }

  @Test
  void entryCodeIsGoneFromTheHostsClasses() throws IOException {
    assertThat(classesWithTheSecret(jar)).hasSize(2);
    assertThat(classesWithTheSecret(partitionedJar)).isEmpty();
    assertThat(classesWithTheSecret(explode(partitionedWar).resolve("WEB-INF/lib/vault.jar")))
        .isEmpty();
  }

  @Slow
  @Test
  void sameInputsGiveTheSameBytesInAnotherZone() {
    Path again = folder.resolve("again.war");
    ProcessBuilder build =
        ColdGenet.command(
            folder,
            List.of("-Duser.timezone=Asia/Tokyo"),
            arguments(war, folder.resolve("out"), "--archive-output", again));
    Outcome.of(build).succeeded();
    assertThat(again).hasSameBinaryContentAs(partitionedWar);
  }

  @Slow
  @Test
  void manyJvmsShareOnePrivateCopy() throws IOException {
    List<CompletableFuture<Outcome>> runs =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> java("-jar", partitionedJar), task -> new Thread(task).start()))
            .limit(6)
            .toList();
    runs.forEach(run -> assertThat(run.join().succeeded()).isEqualTo(PRINTED));
    Path cache = onlyFolderIn(folder);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)))
        .isEqualTo("rwx------");
    Outcome.ofGenet(words("verify", onlyFolderIn(cache))).succeeded();
  }

  @Test
  void unpackedCacheIsOnlyRead() throws IOException {
    Path cache = folder.resolve("cache");
    Path unpacked = unpack(cache);
    Files.delete(cache.resolve("lock"));
    Object before = Files.getAttribute(cache, "unix:ctime");
    Outcome run =
        java(
            "-Djava.io.tmpdir=" + folder + "/absent",
            "-Dgenet.cache=" + cache,
            "-jar",
            partitionedJar);
    assertThat(run.succeeded()).isEqualTo(PRINTED);
    assertThat(Files.getAttribute(cache, "unix:ctime")).isEqualTo(before);
    assertThat(onlyFolderIn(folder)).isEqualTo(cache);
    assertThat(onlyFolderIn(cache)).hasFileName(unpacked.getFileName().toString());
  }

  @Test
  void damagedCacheIsUnpackedAgain() throws IOException {
    Path cache = folder.resolve("cache");
    Path unpacked = unpack(cache);
    Files.delete(unpacked.resolve("runtime/release"));
    Files.writeString(unpacked.resolve("report.json"), "{}");
    Files.createDirectories(cache.resolve("draft/new/of-a-killed-jvm"));
    assertThat(java("-Dgenet.cache=" + cache, "-jar", partitionedJar).succeeded())
        .isEqualTo(PRINTED);
    Outcome.ofGenet(words("verify", onlyFolderIn(cache))).succeeded();
  }

  @Test
  void cacheThatAllCanWriteIsRefused() throws IOException {
    Path cache = Files.createDirectory(folder.resolve("cache"));
    Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(java("-Dgenet.cache=" + cache, "-jar", partitionedJar).err())
        .contains("EnclaveException", "every user can write to it", "-Dgenet.cache");
    assertThat(Outcome.ofGenet(words("unpack", partitionedJar, "--cache", cache)).refused())
        .contains("every user can write to it");
    assertThat(cache).isEmptyDirectory();
  }

  @Test
  void damagedOrLaterEmbeddingIsNamed() throws IOException {
    Path exploded = explode(partitionedJar);
    Path resources = onlyFolderIn(exploded.resolve("META-INF/genet/enclaves"));
    Path contents = resources.resolve("embedded.zip");
    Files.write(contents, Arrays.copyOf(Files.readAllBytes(contents), 100_000));
    Path cache = folder.resolve("cache");
    assertThat(java("-Dgenet.cache=" + cache, "-cp", exploded, "app.Main").err())
        .contains("embedded.zip is damaged", "Copy the archive again");
    assertThat(cache.toFile().list()).containsExactly("lock");

    Files.writeString(resources.resolve("embedded.txt"), "genet-embedded 2\n");
    assertThat(java("-cp", exploded, "app.Main").err())
        .contains("is not in the format \"genet-embedded 1\"", "another version of Genet");
  }

  @Slow
  @Test
  void classLoadersRunSideBySideAndAreCollected() throws IOException {
    Path container =
        App.javac(
            folder.resolve("container"),
            List.of(),
            """
            import java.lang.ref.*; import java.net.*; import java.nio.file.*; import java.util.*; import java.util.concurrent.*;
            public class Container {
              public static void main(String[] paths) throws Exception {
                List<URL> urls = new ArrayList<>();
                for (String path : paths) urls.add(Path.of(path).toUri().toURL());
                ExecutorService lasting = Executors.newFixedThreadPool(3);
                List<WeakReference<ClassLoader>> loaders = new CopyOnWriteArrayList<>();
                CyclicBarrier allRun = new CyclicBarrier(3, () -> System.out.println(enclaves()));
                Callable<Void> application = () -> {
                  try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new))) {
                    loaders.add(new WeakReference<>(loader));
                    Thread.currentThread().setContextClassLoader(loader);
                    loader.loadClass("app.Main").getMethod("main", String[].class).invoke(null, (Object) paths);
                    allRun.await(2, TimeUnit.MINUTES);
                    Class<?> api = loader.loadClass("dev.genet.Enclave");
                    api.getMethod("stop").invoke(api.getMethod("of", Class.class).invoke(null, loader.loadClass("lib.Vault")));
                    return null;
                  } finally { Thread.currentThread().setContextClassLoader(null); } };
                try {
                  for (Future<Void> run : lasting.invokeAll(Collections.nCopies(3, application))) run.get();
                  for (int round = 0; round < 100 && (!loaders.isEmpty() || libraries() > 0); round++) {
                    System.gc(); Thread.sleep(100); loaders.removeIf(loader -> loader.get() == null); }
                  System.out.println(enclaves() + ", loaders " + loaders.size() + ", libraries " + libraries());
                } finally { lasting.shutdown(); } }
              static String enclaves() { return "enclaves " + ProcessHandle.current().children().count(); }
              static long libraries() throws Exception {
                return Files.readAllLines(Path.of("/proc/self/maps")).stream().filter(line -> line.contains("libgenet")).count(); } }
            """);
    String expected = PRINTED.repeat(3) + "enclaves 3\nenclaves 0, loaders 0, libraries 0\n";
    assertThat(java("-cp", container, "Container", partitionedJar).succeeded()).isEqualTo(expected);
    assertThat(java("-cp", container, "Container", shared + "/jar-out/host.jar", jar).succeeded())
        .isEqualTo(expected);
    assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".so"));
  }

  @Test
  void badInputIsRefusedBeforeAnythingIsWritten() throws IOException {
    Path out = folder.resolve("out");
    Path notes = Files.writeString(folder.resolve("notes.jar"), "mine");
    Path escaping = folder.resolve("escaping.war");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(escaping))) {
      zip.putNextEntry(new ZipEntry("WEB-INF/classes/../../../escaped"));
    }
    assertThat(refusal(folder.resolve("absent.jar"), out)).contains("is not a file");
    assertThat(refusal(notes, out)).contains("notes.jar", "is damaged, or not an archive");
    assertThat(refusal(escaping, out)).contains("leads out of it");
    assertThat(refusal(partitionedWar, out)).contains("is partitioned already");
    assertThat(refusal(jar, out, "--archive-output", notes)).contains("Genet did not write it");
    assertThat(refusal(jar, out, "--archive-output", jar)).contains("Genet did not write it");
    assertThat(refusal(jar, out, "--archive-output", out.resolve("app.jar")))
        .contains("is in the output folder");
    assertThat(Outcome.ofGenet(words("partition", "--config", config, "--output", out)).refused())
        .contains("Give --classpath, --archive or both");
    assertThat(Outcome.ofGenet(words("unpack", jar, "--cache", out)).refused())
        .contains("holds no enclave");
    assertThat(notes).hasContent("mine");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("notes.jar", "escaping.war");
  }

  private static List<String> arguments(Path archive, Path output, Object... more) {
    List<String> arguments =
        words(
            "partition",
            "--config",
            config,
            "--archive",
            archive,
            "-cp",
            provided,
            "--output",
            output);
    arguments.addAll(words(more));
    return arguments;
  }

  private static String refusal(Path archive, Path output, Object... more) {
    return Outcome.ofGenet(arguments(archive, output, more)).refused();
  }

  private static Path unpack(Path cache) {
    return Path.of(
        Outcome.ofGenet(words("unpack", partitionedJar, "--cache", cache)).succeeded().strip());
  }

  private Outcome java(Object... arguments) {
    return Outcome.of(command(arguments));
  }

  /** The default cache is then in this test's folder. */
  private List<String> command(Object... arguments) {
    List<String> command = words(App.jdkTool("java"), "-Djava.io.tmpdir=" + folder);
    command.addAll(words(arguments));
    return command;
  }

  private Path explode(Path archive) throws IOException {
    Path exploded = Files.createDirectory(folder.resolve("exploded"));
    Outcome.of(
            new ProcessBuilder(words(App.jdkTool("jar"), "xf", archive))
                .directory(exploded.toFile()))
        .succeeded();
    return exploded;
  }

  private static List<String> classesWithTheSecret(Path archive) throws IOException {
    List<String> found = new ArrayList<>();
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry :
          zip.stream().filter(file -> file.getName().endsWith(".class")).toList()) {
        if (new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1).contains(SECRET)) {
          found.add(entry.getName());
        }
      }
    }
    return found;
  }

  private static Path onlyFolderIn(Path parent) throws IOException {
    try (Stream<Path> children = Files.list(parent)) {
      List<Path> folders = children.filter(Files::isDirectory).toList();
      assertThat(folders).hasSize(1);
      return folders.get(0);
    }
  }

  private static List<String> words(Object... words) {
    return new ArrayList<>(Arrays.stream(words).map(Object::toString).toList());
  }
}
