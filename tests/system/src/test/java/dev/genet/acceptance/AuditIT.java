package dev.genet.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.genet.internal.audit.Difference;
import dev.genet.internal.audit.Inspection;
import dev.genet.internal.cli.Genet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.cyclonedx.Version;
import org.cyclonedx.parsers.JsonParser;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The auditor's commands, on a folder alone. */
class AuditIT {
  private static final String MAIN =
      """
      import java.util.*;
      public class Main {
        public static void main(String[] a) throws Exception {
          new Vault().draw(new ArrayList<>(List.of(%s)), System.out::println);
        }
      }
      interface Shape { int area(); }
      record Circle() implements Shape { public int area() { return Maths.square(3); } }
      record Square() implements Shape { public int area() { return 4; } }
      class Maths { static int square(int n) { return n * n + %d; } static int unused() { return 0; } }
      class Plugin { Plugin() { } }
      class Vault {
        static native void bell();
        void draw(List<Shape> shapes, java.util.function.IntConsumer out) throws Exception {
          out.accept(shapes.get(0).area() + org.apache.commons.lang3.BooleanUtils.toInteger(true));
          switch (shapes.size()) { case 5 -> bell(); case 6 -> new java.io.FileReader("f").close(); default -> {} }
          Class.forName("Plugin").getDeclaredConstructor().newInstance();
        }
      }
      """;
  private static final String CALLBACK = "<Callback>java.util.function.IntConsumer</Callback>";

  @TempDir static Path folder;
  static App before;
  static App after;
  static Path certificate;

  @BeforeAll
  static void partition() throws IOException {
    Path keystore = Jars.addKey(folder.resolve("keys.p12"), "release", "RSA");
    Path password = Files.writeString(folder.resolve("password"), Jars.PASSWORD);
    certificate = folder.resolve("release.pem");
    Outcome.of(
            List.of(
                App.jdkTool("keytool"),
                "-exportcert",
                "-rfc",
                "-alias",
                "release",
                "-keystore",
                keystore.toString(),
                "-storepass",
                Jars.PASSWORD,
                "-file",
                certificate.toString()))
        .succeeded();
    before = compile("before", "new Circle()", 0).configure("Vault", CALLBACK);
    before
        .tryPartition("--keystore", keystore.toString(), "--password-file", password.toString())
        .succeeded();
    after =
        compile("after", "new Circle(), new Square()", 1)
            .partition(
                "Vault", CALLBACK, "<Setting>HOME</Setting>", "<Shields insecureKeyFile='keys'/>");
  }

  private static App compile(String name, String shapes, int offset) throws IOException {
    App app = App.empty(folder.resolve(name));
    String library = App.locationOf(org.apache.commons.lang3.BooleanUtils.class).toString();
    app.classPath.add(library);
    App.javac(app.classes, List.of("-g", "-cp", library), MAIN.formatted(shapes, offset));
    return app;
  }

  private static Outcome genet(Object... arguments) {
    return Outcome.ofGenet(Arrays.stream(arguments).map(Object::toString).toList());
  }

  @Test
  void inspectRecountsWhatTheReportClaims() throws IOException {
    Inspection inspection =
        new Gson().fromJson(genet("inspect", after.output, "--json").succeeded(), Inspection.class);
    String draw = "Vault#draw(java.util.List, java.util.function.IntConsumer)";
    assertThat(inspection.entryMethods())
        .containsExactlyInAnyOrderElementsOf(after.report().entryMethods());
    assertThat(inspection.inputRules().get(draw))
        .containsEntry("shapes[*]", List.of("Circle", "Square"));
    assertThat(inspection.insecureOptions()).containsExactly("insecureKeyFile=keys");
    assertThat(inspection.settings()).containsExactly("HOME");
    assertThat(inspection.callbackMethods())
        .containsExactly("java.util.function.IntConsumer#accept(int)");
    assertThat(after.report().libraries())
        .filteredOn(size -> size.classesAfter() > 0)
        .allSatisfy(
            size ->
                assertThat(inspection.code())
                    .anyMatch(
                        code ->
                            code.name().replace("JDK: ", "").equals(size.name())
                                && code.classes() == size.classesAfter()
                                && code.methods() == size.methodsAfter()
                                && (code.lines() > 0 || code.name().startsWith("JDK"))));
    assertThat(inspection.inputs())
        .anyMatch(
            input ->
                String.valueOf(input.coordinates()).startsWith("org.apache.commons:commons-lang3:"))
        .anyMatch(input -> input.name().startsWith("JDK 17"));
    assertThat(inspection.uses().get("native methods")).containsEntry("Vault#bell()", Set.of(draw));
    assertThat(
            inspection
                .uses()
                .get("native methods of the JDK and Genet")
                .get("java.io.FileInputStream#open0(java.lang.String)"))
        .containsExactly("java.io.FileInputStream#open(java.lang.String)");
    assertThat(inspection.uses().get("files")).containsOnlyKeys("java.io.FileReader#<init>");
    assertThat(inspection.uses().get("reflection"))
        .containsKey("java.lang.Class#getDeclaredConstructor");
    assertThat(genet("inspect", after.output).succeeded())
        .contains("shapes[*]: Circle, Square", "network: none");
  }

  @Test
  void whyGivesTheShortestChain() {
    assertThat(genet("why", before.output, "Maths#square").succeeded().lines())
        .containsExactly(
            "entry method: Vault#draw(java.util.List, java.util.function.IntConsumer)",
            "calls the override: Circle#area()",
            "calls: Maths#square(int)");
    assertThat(genet("why", before.output, "Plugin#<init>").succeeded())
        .endsWith("reflection (says the report): Plugin#<init>()\n");
    assertThat(genet("why", before.output, "Vault#draw(List, IntConsumer)").succeeded())
        .startsWith("entry method");
    assertThat(genet("why", before.output, "java.io.FileReader#<init>").succeeded().lines())
        .hasSize(2)
        .endsWith("calls: java.io.FileReader#<init>(java.lang.String)");
    assertThat(genet("why", before.output, "java.lang.Thread#exit").succeeded())
        .isEqualTo("jvm root (says the report): java.lang.Thread#exit()\n");
    assertThat(genet("why", before.output, "Maths#unused").refused())
        .contains("is not in enclave.jar");
  }

  @Test
  void diffNamesWhatEnteredChangedAndWasLoosened() {
    Outcome grown = genet("diff", before.output, after.output, "--fail-on-growth", "--json");
    assertThat(grown.status()).isEqualTo(1);
    Difference difference = new Gson().fromJson(grown.out(), Difference.class);
    assertThat(difference.entered()).containsExactly("Square");
    assertThat(difference.changed()).containsExactly("Maths#square(int)", "runtime/genet/jail.txt");
    assertThat(difference.loosened())
        .containsExactly(
            "new setting: HOME",
            "new insecure option: insecureKeyFile=keys",
            "shapes[*] of Vault#draw(java.util.List, java.util.function.IntConsumer) now permits Square");
    assertThat(genet("diff", after.output, before.output, "--fail-on-growth").succeeded())
        .contains("left: Square", "loosened: none");
  }

  @Test
  void verifyPinsTheSignerAndRefusesWhatNoReleaseMayHave() {
    assertThat(genet("verify", before.output).succeeded()).contains("Anyone could have signed");
    assertThat(genet("verify", before.output, "--signer", certificate, "--release").succeeded())
        .doesNotContain("Anyone");
    Outcome refused = genet("verify", after.output, "--signer", certificate, "--release");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err())
        .contains("not by the certificate in", "development key", "insecureKeyFile=keys");
    assertThat(genet("verify", before.output, "--signer", before.config).refused())
        .contains("holds no certificate");
  }

  @Test
  void verifyComparesEachMethodWithTheOriginal() {
    assertThat(
            genet("verify", before.output, "--against", String.join(":", before.classPath))
                .succeeded())
        .contains(
            "rewritten to guard reflection: Vault#draw",
            "rewritten to call Genet first: java.lang.ClassNotFoundException#<init>(java.lang.String)",
            "The class-data archive is what that JDK makes of the module image.",
            "Genet's runtime is that of this tool.",
            "generated: genet.callback.java.util.function.IntConsumer");
    Outcome other = genet("verify", before.output, "--against", after.classes);
    assertThat(other.status()).isEqualTo(1);
    assertThat(other.err().lines())
        .containsExactly(
            "failed: Maths#square(int) differs from the original.",
            "failed: org.apache.commons.lang3.BooleanUtils is not on the class path.",
            "failed: org.apache.commons.lang3.package-info is not on the class path.");
  }

  @Test
  void missingOverrideAndChangedModifiersAreNoticed(@TempDir Path other) throws IOException {
    String source =
        """
        public class Main { public static void main(String[] a) { new Vault().run(); } }
        class Lax { %s int level; boolean ok() { return level == 0; } }
        class Strict extends Lax { %s }
        class Vault { boolean run() { Lax check = new Strict(); return check.ok() && check.level == 0; } }
        """;
    App lax = App.compile(other.resolve("lax"), source.formatted("", "")).partition("Vault");
    App strict =
        App.compile(
                other.resolve("strict"),
                source.formatted("volatile", "boolean ok() { return false; }"))
            .partition("Vault");
    assertThat(genet("verify", lax.output, "--against", strict.classes).err().lines())
        .containsExactly(
            "failed: Lax#level differs from the original.",
            "failed: Strict#ok() overrides in the original, and is missing.");
    assertThat(genet("verify", lax.output, "--against", other.resolve("absent")).refused())
        .contains("does not exist");
    assertThat(genet("diff", strict.output, lax.output).succeeded())
        .contains("left: Strict#ok()", "changed: Lax#level");
  }

  /**
   * Java 25's List has a getFirst, which the enclave's never calls, and its loader picks Lib 21.
   */
  @Test
  void aLaterJavaComparesAsTheEnclavesDoes(@TempDir Path other) throws IOException {
    Path java25 = Prerequisites.requireJava25("AuditIT");
    String source =
        """
        public class Main { public static void main(String[] a) { new Vault().run(); } }
        class Pins extends java.util.AbstractList<Object> {
          public Object get(int index) { return Lib.pin(); }
          public int size() { return 1; }
          public Object getFirst() { return null; }
          %s
        }
        class Vault { String run() { return String.valueOf(new Pins()); } }
        """;
    String lib = "class Lib { static int pin() { return %d; } }";
    App app =
        App.compile(other.resolve("app"), source.formatted(""), lib.formatted(1))
            .partition("Vault");
    App masking =
        App.compile(
            other.resolve("masking"),
            source.formatted("public String toString() { return \"***\"; }"),
            lib.formatted(2));
    Path jar = other.resolve("lib.jar");
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Multi-Release", "true");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      out.putNextEntry(new JarEntry("Lib.class"));
      Files.copy(app.classes.resolve("Lib.class"), out);
      out.putNextEntry(new JarEntry("META-INF/versions/21/Lib.class"));
      Files.copy(masking.classes.resolve("Lib.class"), out);
    }
    List<String> verify =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Genet.class.getName(),
            "verify",
            app.output.toString(),
            "--against",
            jar + ":" + masking.classes);
    List<String> onJdk = new ArrayList<>(List.of(java25 + "/bin/java"));
    onJdk.addAll(verify);
    assertThat(Outcome.of(onJdk).err().lines())
        .containsExactly("failed: Pins#toString() overrides in the original, and is missing.");

    // A JRE has no record of earlier releases.
    Path jre = Files.createDirectories(other.resolve("jre/lib")).getParent();
    List<Path> links =
        new ArrayList<>(
            List.of(Files.createSymbolicLink(jre.resolve("conf"), java25.resolve("conf"))));
    try (Stream<Path> files = Files.list(java25.resolve("lib"))) {
      for (Path file : files.filter(one -> !one.endsWith("ct.sym")).toList()) {
        links.add(Files.createSymbolicLink(jre.resolve("lib").resolve(file.getFileName()), file));
      }
    }
    List<String> onJre = new ArrayList<>(onJdk);
    onJre.add(1, "-Djava.home=" + jre);
    assertThat(Outcome.of(onJre).err()).contains("could not be looked for", "Pass --jdk");
    onJre.addAll(List.of("--jdk", System.getProperty("java.home")));
    assertThat(Outcome.of(onJre).err().lines())
        .containsExactly("failed: Pins#toString() overrides in the original, and is missing.");
    // JUnit would warn of each.
    for (Path link : links) {
      Files.delete(link);
    }
  }

  @Test
  void billOfMaterialsIsValidCycloneDx() throws Exception {
    byte[] bill = genet("sbom", before.output).succeeded().getBytes(UTF_8);
    assertThat(new JsonParser().validate(bill, Version.VERSION_15)).isEmpty();
    assertThat(new JsonParser().parse(bill).getComponents())
        .filteredOn(component -> component.getName().equals("commons-lang3"))
        .singleElement()
        .satisfies(
            component ->
                assertThat(component.getPurl())
                    .startsWith("pkg:maven/org.apache.commons/commons-lang3@"));
    assertThat(new String(bill, UTF_8)).contains("Apache License");
  }

  @Test
  void changedFolderIsNotRead(@TempDir Path copy) throws IOException {
    Files.copy(before.output.resolve("enclave.jar"), copy.resolve("enclave.jar"));
    assertThat(genet("inspect", copy).refused()).contains("is not as it was signed");
  }
}
