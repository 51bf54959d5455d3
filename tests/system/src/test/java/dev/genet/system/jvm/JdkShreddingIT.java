package dev.genet.system.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.ordinary.Main;
import dev.genet.internal.audit.Demands;
import dev.genet.internal.partitioner.report.Report;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.tree.ClassNode;

/** The JDK is shredded too, and ordinary Java does not notice. */
@Slow
class JdkShreddingIT {
  private record Size(int classes, int methods, String moreFiles) {}

  /** By the JDK's version. */
  private static final Map<Integer, Size> RSA_LIMITS =
      Map.of(
          17,
          new Size(1_800, 11_400, ""),
          21,
          new Size(2_300, 14_000, ""),
          25,
          new Size(3_000, 18_300, " tzdb.dat"));

  @TempDir static Path shared;
  static App byName;
  @TempDir Path folder;

  @BeforeAll
  static void partition() throws IOException {
    byName = App.of(shared, Main.class).partition("ByName.Inside");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Crypto.Ciphers",
        "Crypto.Signatures",
        "Crypto.Stores",
        "Crypto.StoreInFolder",
        "Crypto.Names",
        "Data.Beans",
        "Text.Plain",
        "Text.Charsets",
        "Text.Locales",
        "Text.Zones",
        "Text.Patterns",
        "Work.Streams",
        "Work.Futures",
        "Work.Numbers",
        "Work.Handles",
        "Work.Proxies",
        "Data.Archives",
        "Data.Images",
        "Data.Xml",
        "Data.Serial",
        "Data.Jdbc",
        "Data.Logs"
      })
  void needsNoInclude(String use) throws Exception {
    App app =
        use.equals("Data.Jdbc")
            ? App.of(folder, Main.class, org.h2.Driver.class)
            : App.of(folder, Main.class);
    String certificate =
        use.startsWith("Crypto.Store") || use.equals("Crypto.Names")
            ? makeKeystore(app, "SHA256withECDSA")
            : "";
    app.partition(use).same(use, certificate);
    assertThat(ExecutedMethods.lostIn(app, use, certificate)).isEmpty();
    if (use.equals("Data.Jdbc")) {
      assertJdkVerifies(app);
    }
  }

  @Test
  void theJdksOwnAuthoritiesNeedNoCipher() throws Exception {
    App app = App.of(folder, Main.class);
    String certificate = makeKeystore(app, "SHA1withECDSA");
    app.partition("Crypto.Authorities").same("Crypto.Authorities", certificate);
    assertThat(ExecutedMethods.lostIn(app, "Crypto.Authorities", certificate)).isEmpty();
    assertThat(ExecutedMethods.classesOf(app))
        .containsKey("sun/security/util/AnchorCertificates")
        .doesNotContainKey("com/sun/crypto/provider/PBES2Core");
  }

  /** Returns its certificate. */
  private static String makeKeystore(App app, String signature) {
    Function<String, String> keytool =
        command -> {
          List<String> words =
              new ArrayList<>(
                  List.of(App.jdkTool("keytool"), "-keystore", app.classes + "/keys.p12"));
          words.addAll(List.of(("-storepass secret -alias own " + command).split(" ", -1)));
          return Outcome.of(words).succeeded();
        };
    assertThat(keytool.apply("-genkeypair -keyalg EC -dname CN=Own -sigalg " + signature))
        .isEmpty();
    return keytool.apply("-exportcert -rfc");
  }

  /** HotSpot verifies none of its base classes as it runs, but all that it is told to archive. */
  private static void assertJdkVerifies(App app) throws IOException {
    Path runtime = app.output.resolve("runtime");
    Files.createDirectory(runtime.resolve("bin"));
    for (String file : List.of("bin/java", "lib/libjli.so", "lib/jvm.cfg")) {
      Files.copy(app.javaHome.resolve(file), runtime.resolve(file));
    }
    List<String> all =
        ExecutedMethods.classesOf(app).keySet().stream()
            .filter(
                name -> ClassLoader.getPlatformClassLoader().getResource(name + ".class") != null)
            .toList();
    Files.write(runtime.resolve("lib/classlist"), all);
    String log =
        Outcome.of(
                List.of(
                    runtime + "/bin/java",
                    "-Xshare:dump",
                    "-Xverify:all",
                    "-Xlog:cds,verification",
                    "-Djdk.module.main=dev.genet",
                    "-Djdk.system.module.finder.disableFastPath=true"))
            .succeeded();
    assertThat(log.lines())
        .filteredOn(line -> line.contains("End class verification for"))
        .hasSizeGreaterThan(all.size() / 2);
    assertThat(log.lines())
        .filteredOn(line -> line.contains("Preload Warning") || line.contains("Verification for "))
        .isEmpty();
  }

  @Test
  void rsaEnclaveIsSmallAllTold() throws Exception {
    Size limit = RSA_LIMITS.get(Runtime.version().feature());
    App app = App.of(folder, Main.class).partition("Crypto.Rsa", App.UNTRACKED);
    app.same("Crypto.Rsa");
    assertThat(ExecutedMethods.lostIn(app, "Crypto.Rsa")).isEmpty();
    List<ClassNode> classes = List.copyOf(ExecutedMethods.classesOf(app).values());
    assertThat(classes)
        .hasSizeLessThanOrEqualTo(limit.classes())
        .anyMatch(type -> type.name.equals("java/lang/Object"));
    assertThat(methodsIn(app)).isLessThanOrEqualTo(limit.methods());
    assertThat(app.report().allTold().classesAfter()).isEqualTo(classes.size());
    assertThat(app.report().namedParts())
        .contains("algorithm:SHA256withRSA")
        .doesNotContain("algorithm:AES", "charset:EUC-JP");
    assertThat(app.output.resolve("runtime/lib").toFile().list())
        .containsExactlyInAnyOrder(
            ("server modules classlist libjava.so libjimage.so libzip.so libnio.so libnet.so"
                    + limit.moreFiles())
                .split(" "));
  }

  @Test
  void enclaveOfOneMethodIsSmaller() throws Exception {
    App app = App.of(folder, Main.class).partition("Plainest.One", App.UNTRACKED);
    app.same("Plainest.One");
    Size limit = RSA_LIMITS.get(Runtime.version().feature());
    assertThat(ExecutedMethods.classesOf(app)).hasSizeLessThan(limit.classes() - 200);
    assertThat(methodsIn(app)).isLessThan(limit.methods() - 1_200);
  }

  private static int methodsIn(App app) throws IOException {
    return ExecutedMethods.classesOf(app).values().stream()
        .mapToInt(type -> type.methods.size())
        .sum();
  }

  @Test
  void simplifiedMethodsGiveTheSameResults() throws Exception {
    App app = App.of(folder, Main.class).partition("Plainest.Failures", App.UNTRACKED);
    app.same("Plainest.Failures");
    assertThat(new Demands(null, false, null, app.javaHome).check(app.output))
        .satisfies(finding -> assertThat(finding.problems()).isEmpty())
        .satisfies(
            finding ->
                assertThat(finding.jdkComparison().simplified())
                    .contains(
                        "java.util.HashMap#comparableClassFor(java.lang.Object)",
                        "java.lang.String#format(java.lang.String, java.lang.Object[])"));
  }

  /** Its static initializer then stays whole, and so is not followed. */
  @Test
  void includingAClassOfTheJvmsStartKeepsWhatItsConstantsNeed() throws Exception {
    App app =
        App.of(folder, Main.class)
            .partition("Plainest.One", "<Include>java.lang.reflect.AccessibleObject</Include>");
    assertThat(app.same("Plainest.One")).isNotEmpty();
  }

  @Test
  void urlOfTheNetworkFailsWithoutTheCodeForIt() throws Exception {
    App app = App.of(folder, Main.class).partition("Plainest.Fetching");
    assertThat(app.partitioned("Plainest.Fetching").succeeded()).contains("[GEN671]");
    assertThat(ExecutedMethods.classesOf(app)).doesNotContainKey("sun/security/ssl/SSLSocketImpl");
  }

  @ParameterizedTest
  @CsvSource({
    "cipher,Blowfish/CBC/NoPadding,algorithm:Blowfish",
    "keys,EC,algorithm:EC",
    "charset,cp437,charset:IBM437",
    "locale,de-CH,locale:de",
    "class,java.awt.Color,java.awt.Color",
    "class,[[Ljava.awt.Color;,java.awt.Color"
  })
  void nameFromTheHostGivesItsRuleEveryTime(String kind, String name, String rule) {
    Outcome run = byName.partitioned(kind, name);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("dev.genet.EnclaveException", "<Include>" + rule);
  }

  @ParameterizedTest
  @CsvSource({
    "cipher,NONE",
    "charset,no-such",
    "locale,xx",
    "class,java.lang.Nowhere",
    "zone,Asia/Kathmandu"
  })
  void whatNeverExistedIsNoMissAndEveryZoneIsThere(String kind, String name) {
    byName.same(kind, name);
  }

  @Test
  void traceNamesTheRulesAndTheyMend() throws IOException {
    App app = App.of(folder, Main.class).configure("ByName.Inside");
    String[] uses = {
      "cipher",
      "Blowfish",
      "keys",
      "EC",
      "charset",
      "cp437",
      "locale",
      "de-CH",
      "class",
      "java.util.Timer"
    };
    List<String> rules =
        app.trace(uses).succeeded().lines().filter(line -> line.startsWith("<")).toList();
    assertThat(rules)
        .containsExactlyInAnyOrder(
            "<Include>algorithm:Blowfish</Include>",
            "<Include>algorithm:EC</Include>",
            "<Include>charset:IBM437</Include>",
            "<Include>locale:de-CH</Include>",
            "<Include>java.util.Timer</Include>");
    app.partition(Stream.concat(Stream.of("ByName.Inside"), rules.stream()).toArray(String[]::new))
        .same(uses);
  }

  @Test
  void defaultsAreFixedByTheBuild() throws IOException {
    byName.environment.put("TZ", "Asia/Tokyo");
    assertThat(byName.partitioned("defaults", "").succeeded()).contains("en UTC UTF-8 1,234.5");
    App app =
        App.of(folder, Main.class)
            .partition(
                "ByName.Inside", "<Jvm locale='de_de' zone='europe/berlin' charset='cp1252'/>");
    assertThat(app.partitioned("defaults", "").succeeded())
        .contains("de_DE Europe/Berlin windows-1252 1.234,5");
    assertThat(app.report().defaults())
        .isEqualTo(new Report.Defaults("de-DE", "Europe/Berlin", "windows-1252"));
    assertThat(
            app.partition("ByName.Inside", "<Jvm zone='utc+5:30' charset='x-MacRoman'/>")
                .partitioned("defaults", "")
                .succeeded())
        .contains("GMT+05:30 x-MacRoman");
  }

  @Test
  void hostsCharsetIsNeededOnlyBeyondAscii() {
    ProcessBuilder host = byName.java(byName.output.resolve("host.jar"), "print", "plain");
    host.command().addAll(1, List.of("-Dfile.encoding=KOI8-U", "-Dsun.stdout.encoding=KOI8-U"));
    assertThat(Outcome.of(host).succeeded()).startsWith("plain");
    host.command().set(host.command().size() - 1, "accented");
    assertThat(Outcome.of(host).err()).contains("<Include>charset:KOI8-U</Include>");
  }

  @Test
  void methodThatOnlyGeneratedCodeCallsGivesItsRule() throws IOException {
    Path classes =
        App.javac(
            folder.resolve("late"),
            List.of(),
            "package com.example.ordinary; public class Late { public Late() { \"a\".regionMatches(0, \"b\".indent(1), 0, 1); } }");
    String encoded =
        Base64.getEncoder()
            .encodeToString(Files.readAllBytes(classes.resolve("com/example/ordinary/Late.class")));
    assertThat(byName.partitioned("define-once", encoded).err())
        .contains("<Include>java.lang.String#indent</Include>");
  }

  @Test
  void unknownNamesAreRefused() throws IOException {
    App app = App.of(folder, Main.class);
    assertThat(
            app.configure(
                    "ByName.Inside", "<Jvm locale='german' zone='Europe/Berln' charset='utf-9'/>")
                .tryPartition()
                .refused())
        .contains("no locale german", "Did you mean Europe/Berlin", "no charset utf-9");
    assertThat(
            app.configure(
                    "ByName.Inside",
                    "<Include>algorithm:SHA3-385</Include>",
                    "<Include>locale:qq</Include>")
                .tryPartition()
                .refused())
        .contains(
            "genet.xml:3", "has no algorithm SHA3-385. Did you mean SHA3-384", "has no locale qq");
  }
}
