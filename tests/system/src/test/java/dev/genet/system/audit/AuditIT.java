package dev.genet.system.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.genet.internal.audit.Difference;
import dev.genet.internal.audit.Inspection;
import dev.genet.internal.cli.Genet;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Jars;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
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
      class Lax { %s int level; boolean ok() { return level == 0; } }
      class Strict extends Lax { %s }
      class Lib { static int pin() { return %d; } }
      class Pins extends AbstractList<Object> {
        public Object get(int index) { return Lib.pin(); }
        public int size() { return 1; }
        public Object getFirst() { return null; }
        %s
      }
      class Vault {
        static native void bell();
        void draw(List<Shape> shapes, java.util.function.IntConsumer out) throws Exception {
          out.accept(shapes.get(0).area() + org.apache.commons.lang3.BooleanUtils.toInteger(true));
          switch (shapes.size()) { case 5 -> bell(); case 6 -> new java.io.FileReader("f").close(); default -> {} }
          Class.forName("Plugin").getDeclaredConstructor().newInstance();
          Lax check = new Strict();
          out.accept(check.ok() ? check.level : String.valueOf(new Pins()).length());
        }
      }
      """;
  private static final String FIRST = MAIN.formatted("new Circle()", 0, "", "", 1, "");
  private static final String SECOND =
      MAIN.formatted(
          "new Circle(), new Square()", 1, "volatile", "boolean ok() { return false; }", 1, "");
  private static final String CALLBACK = "<Callback>java.util.function.IntConsumer</Callback>";

  private static final List<String> ENTERED = List.of("Square", "Square$GenetCodec", "Strict#ok()");

  private static final List<String> STUB_AND_INVOKERS =
      List.of(
          "Vault$GenetEntryMethods",
          "genet.generated.EntryMethods",
          "genet.generated.java.util.function.IntConsumer$GenetStub");

  @TempDir static Path folder;
  static App before;
  static App after;
  static Path certificate;
  static ReleaseKey key;

  @BeforeAll
  static void partition() throws IOException {
    key = ReleaseKey.in(folder);
    certificate = folder.resolve("release.pem");
    Outcome.of(
            List.of(
                App.jdkTool("keytool"),
                "-exportcert",
                "-rfc",
                "-alias",
                "release",
                "-keystore",
                key.keystore().toString(),
                "-storepass",
                Jars.PASSWORD,
                "-file",
                certificate.toString()))
        .succeeded();
    before = compile("before", FIRST).configure("Vault", CALLBACK, App.UNTRACKED);
    before.tryPartition(key.options()).succeeded();
    after =
        compile("after", SECOND)
            .partition(
                "Vault",
                CALLBACK,
                App.UNTRACKED,
                "<Setting>HOME</Setting>",
                "<Shields insecureKeyFile='keys'/>");
  }

  private static App compile(String name, String source) throws IOException {
    App app = App.empty(folder.resolve(name));
    String library = App.locationOf(org.apache.commons.lang3.BooleanUtils.class).toString();
    app.classPath.add(library);
    App.javac(app.classes, List.of("-g", "-cp", library), source);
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
    assertThat(
            inspection
                .callbacks()
                .get("java.util.function.IntConsumer at out of " + draw)
                .methods())
        .containsOnlyKeys("java.util.function.IntConsumer#accept(int)")
        .allSatisfy(
            (method, call) -> {
              assertThat(call.out()).containsExactly("int");
              assertThat(call.in()).isEqualTo(Map.of("thrown", List.of("the usual exceptions")));
              assertThat(call.reentries()).isEmpty();
            });
    assertThat(inspection.usualExceptions()).contains("java.lang.IllegalStateException");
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
        .anyMatch(input -> input.name().startsWith("JDK " + Runtime.version().feature()));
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

  @Slow
  @Test
  void diffNamesWhatEnteredChangedAndWasLoosened() {
    Outcome grown = genet("diff", before.output, after.output, "--fail-on-growth", "--json");
    assertThat(grown.status()).isEqualTo(1);
    Difference difference = new Gson().fromJson(grown.out(), Difference.class);
    assertThat(difference.entered()).isEqualTo(ENTERED);
    assertThat(difference.changed())
        .containsExactly("Lax#level", "Maths#square(int)", "runtime/genet/jail.txt");
    assertThat(difference.loosened())
        .containsExactly(
            "new setting: HOME",
            "new insecure option: insecureKeyFile=keys",
            "shapes[*] of Vault#draw(java.util.List, java.util.function.IntConsumer) now permits Square");
    assertThat(genet("diff", after.output, before.output, "--fail-on-growth").succeeded())
        .contains("left: " + String.join(", ", ENTERED), "changed: Lax#level", "loosened: none");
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

  @Slow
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
            "generated: genet.generated.java.util.function.IntConsumer$GenetStub");
    Outcome other = genet("verify", before.output, "--against", after.classes);
    assertThat(other.status()).isEqualTo(1);
    assertThat(other.err().lines())
        .containsExactly(
            "failed: Lax#level differs from the original.",
            "failed: Maths#square(int) differs from the original.",
            "failed: org.apache.commons.lang3.BooleanUtils is not on the class path.",
            "failed: org.apache.commons.lang3.package-info is not on the class path.",
            "failed: Strict#ok() overrides in the original, and is missing.");
    assertThat(genet("verify", before.output, "--against", folder.resolve("absent")).refused())
        .contains("does not exist");
  }

  /**
   * Java 25's List has a getFirst, which the enclave's never calls, and its loader picks a later
   * Lib.
   */
  @Slow
  @Test
  void aLaterJavaComparesAsTheEnclavesDoes(@TempDir Path other) throws IOException {
    Prerequisites.require(
        Runtime.version().feature() < 25, "AuditIT's later Java", "a JDK before 25");
    Path java25 = Prerequisites.requireJava(25, "AuditIT");
    String toString = "public String toString() { return \"***\"; }";
    App masking = compile("masking", MAIN.formatted("new Circle()", 0, "", "", 2, toString));
    Path jar = other.resolve("lib.jar");
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Multi-Release", "true");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      out.putNextEntry(new JarEntry("Lib.class"));
      Files.copy(before.classes.resolve("Lib.class"), out);
      out.putNextEntry(
          new JarEntry("META-INF/versions/" + (Runtime.version().feature() + 1) + "/Lib.class"));
      Files.copy(masking.classes.resolve("Lib.class"), out);
    }
    List<String> verify =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Genet.class.getName(),
            "verify",
            before.output.toString(),
            "--against",
            jar + ":" + String.join(":", masking.classPath));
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

  /**
   * reports-1 has what the last release with version 1 of report.json wrote for {@link #FIRST}: all
   * that describes the folder, and what its own commands printed. Never make it again. The JDK's
   * files are too large to store, so they are this build's.
   */
  @Slow
  @Test
  void folderOfAnEarlierReleaseIsReadAsThatReleaseReadIt(@TempDir Path earlier) throws Exception {
    FileUtils.copyDirectory(before.output.toFile(), earlier.toFile());
    Path zip = Path.of(AuditIT.class.getResource("/reports-1.zip").toURI());
    try (FileSystem stored = FileSystems.newFileSystem(zip)) {
      for (String file : List.of("report.json", "provenance.json")) {
        Files.copy(stored.getPath(file), earlier.resolve(file), REPLACE_EXISTING);
      }
      try (FileSystem jar = FileSystems.newFileSystem(earlier.resolve("enclave.jar"))) {
        for (String table : List.of("boundary.bin", "profiles.bin")) {
          Files.copy(stored.getPath(table), jar.getPath("META-INF/genet", table), REPLACE_EXISTING);
        }
        for (String generated : STUB_AND_INVOKERS) {
          Files.delete(jar.getPath(generated.replace('.', '/') + ".class"));
        }
      }
      key.signJarAgain(earlier);
      key.signFolderAgain(earlier);

      Gson gson = new Gson();
      JsonObject then =
          gson.fromJson(Files.readString(stored.getPath("inspect.json")), JsonObject.class);
      JsonObject now =
          gson.fromJson(genet("inspect", earlier, "--json").succeeded(), JsonObject.class);
      assertThat(now.keySet()).containsSubsequence(then.keySet());
      for (String name : List.of("inputs", "entryMethods", "callbackMethods", "inputRules")) {
        assertThat(now.get(name)).as(name).isEqualTo(then.get(name));
      }
      assertThat(genet("why", earlier, "Plugin#<init>").succeeded())
          .isEqualTo(Files.readString(stored.getPath("why.txt")))
          .contains("says the report");
    }
    genet("verify", earlier, "--signer", certificate).succeeded();
    Difference since =
        new Gson()
            .fromJson(genet("diff", earlier, after.output, "--json").succeeded(), Difference.class);
    assertThat(since.entered())
        .isEqualTo(Stream.concat(ENTERED.stream(), STUB_AND_INVOKERS.stream()).toList());
    String ofDraw = " of Vault#draw(java.util.List, java.util.function.IntConsumer) now permits ";
    assertThat(since.loosened())
        .containsExactly(
            "new setting: HOME",
            "new insecure option: insecureKeyFile=keys",
            "out" + ofDraw + "java.util.function.IntConsumer#accept(int) to throw",
            "shapes[*]" + ofDraw + "Square");
    assertThat(genet("diff", after.output, earlier).succeeded()).contains("loosened: none");
  }

  @Test
  void changedFolderIsNotRead(@TempDir Path copy) throws IOException {
    Files.copy(before.output.resolve("enclave.jar"), copy.resolve("enclave.jar"));
    assertThat(genet("inspect", copy).refused()).contains("is not as it was signed");
  }
}
