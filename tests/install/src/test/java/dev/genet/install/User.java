package dev.genet.install;

import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Someone at a shell, in a folder outside the checkout, whose Maven has never seen Genet. */
final class User {
  static final String VERSION = System.getProperty("genet.version");
  static final int RELEASE = Runtime.version().feature();
  static final String JDK = System.getProperty("java.home");
  static final String TRUST_STORE =
      System.getProperty("javax.net.ssl.trustStore", JDK + "/lib/security/cacerts");

  /**
   * Makes every JVM of a script take this machine for a Mac, which has no compiler for Linux. Such
   * a JVM cannot open a socket, so Maven must work offline, with what an earlier run has
   * downloaded.
   */
  static final String ON_A_MAC =
      "export CC=false JAVA_TOOL_OPTIONS=\"$JAVA_TOOL_OPTIONS -Dos.name='Mac OS X'\"\n";

  final Path folder;
  private final Path repository;
  private final Map<String, String> environment = new HashMap<>();

  User(Path folder) throws IOException {
    this.folder = folder;
    repository = folder.resolve("repository");
    linkAllBut("dev", Path.of(System.getProperty("genet.localRepository")), repository);
    environment.putAll(
        Map.of(
            "JAVA_HOME",
            JDK,
            "JDK",
            JDK,
            "VERSION",
            VERSION,
            "CHECKOUT",
            App.CHECKOUT.toString(),
            "REPOSITORY",
            repository.toString(),
            "XDG_CONFIG_HOME",
            folder + "/config",
            "PATH",
            System.getProperty("genet.mavenHome") + "/bin:" + System.getenv("PATH")));
    environment.put("XDG_CACHE_HOME", folder + "/user-cache");
    // Each JVM here ends before the optimizing compiler pays.
    environment.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    // On whichever JDK it runs, Maven trusts the servers that this build trusts.
    environment.put(
        "MAVEN_OPTS",
        "-Dmaven.repo.local=%s -Djavax.net.ssl.trustStore=%s".formatted(repository, TRUST_STORE));
  }

  void export(String variable, String value) {
    environment.put(variable, value);
  }

  /** Unpacks the archive, moves it, and returns where it is then: {@code $GENET} in a script. */
  Path install() {
    Path home = folder.resolve("my tools/genet");
    environment.put("GENET", home.toString());
    run("""
        tar -xzf "$CHECKOUT/tools/distribution/target/genet-$VERSION.tar.gz"
        mkdir 'my tools'
        mv "genet-$VERSION" "$GENET"
        """)
        .succeeded();
    return home;
  }

  /** Compiles a program for Java 8 into {@code classes}, and writes its {@code genet.xml}. */
  void writeProgram() throws IOException {
    Files.writeString(
        folder.resolve("Main.java"),
        """
        public class Main { public static void main(String[] a) {
          System.out.println(new Vault().where(new java.util.ArrayList<>(java.util.Arrays.asList("Java")))); } }
        class Vault { String where(java.util.List<String> words) {
          return words.get(0) + " " + System.getProperty("java.specification.version")
              + (new Throwable().getStackTrace()[1].getClassName().equals("Main") ? " on the host" : " in the enclave"); } }
        """);
    Files.writeString(
        folder.resolve("genet.xml"),
        "<Enclave><MainClass>Main</MainClass><EntryClass>Vault</EntryClass></Enclave>");
    run("\"$JDK/bin/javac\" --release 8 -d classes Main.java").succeeded();
  }

  /** The script stops at the first command that fails. Both of its streams are the output. */
  Outcome run(String script) {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("MAVEN_"));
    builder.environment().putAll(environment);
    Outcome outcome = Outcome.of(builder);
    return new Outcome(
        outcome.status(), outcome.out().replaceAll("Picked up JAVA_TOOL_OPTIONS: .*\n", ""), "");
  }

  /** Starts a script that runs on Java 25, with an empty cache, so that every stage runs there. */
  static String onJava25(String test) {
    return "export JAVA_HOME='%s' GENET_BUILD_CACHE=\"$PWD/cache25\"\n"
        .formatted(Prerequisites.requireJava(25, test));
  }

  /** JUnit would warn of each link that leaves its folder. */
  void unlinkDownloads() throws IOException {
    try (Stream<Path> children = Files.list(repository)) {
      for (Path link : children.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }

  /** Shares the build's downloads, but not a Genet that mvn install may have left among them. */
  private static void linkAllBut(String group, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> children = Files.list(from)) {
      for (Path child : children.filter(Files::isDirectory).toList()) {
        if (!child.endsWith(group)) {
          Files.createSymbolicLink(to.resolve(child.getFileName()), child.toAbsolutePath());
        }
      }
    }
  }
}
