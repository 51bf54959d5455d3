package dev.genet.system.shredding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each use of a default gives the plain program's result, or is refused with its remedies. */
class DefaultsIT {
  private static final String BERLIN =
      "-ea -Duser.language=de -Duser.country=DE -Duser.timezone=Europe/Berlin -Dfile.encoding=ISO-8859-1";
  private static final String OF_ZONE = "day hour daysLater date local zone";
  private static final String OF_CHARSET = "bytes written read url charset";
  private static final String OF_LANGUAGE =
      "decimal grouped parse currency language tag locale lookup same scanned month utcName initializer"
          + " swallowed elsewhere";

  @TempDir static Path folder;
  static String source;
  static String[] uses;
  static App unchosen;
  static String notes;

  @BeforeAll
  static void partition() throws IOException {
    source = Resources.toString(Resources.getResource("defaults/Main.java"), UTF_8);
    uses =
        Stream.concat(
                Pattern.compile("case \"(\\w+)\"").matcher(source).results().map(m -> m.group(1)),
                Stream.of("clock"))
            .toArray(String[]::new);
    unchosen = program("unchosen").configure("Box", App.UNTRACKED);
    notes = unchosen.tryPartition().succeeded();
  }

  private static App program(String name) throws IOException {
    return App.compile(folder.resolve(name), source)
        .file("translated.properties", "yes=yes")
        .file("translated_de.properties", "yes=ja")
        .file("untranslated.properties", "yes=yes");
  }

  private static App on(App app, String options) {
    app.jvmOptions.removeIf(option -> !option.startsWith("--"));
    app.jvmOptions.addAll(List.of(options.split(" ", -1)));
    return app;
  }

  /** The uses whose line is not the plain program's, each of which must be a refusal. */
  private static Map<String, String> refusals(App app, String... which) {
    List<String> plain = app.plain(which).succeeded().lines().toList();
    List<String> partitioned = app.inEnclave(which).succeeded().lines().toList();
    assertThat(partitioned).hasSameSizeAs(plain);
    Map<String, String> refused = new LinkedHashMap<>();
    for (int i = 0; i < plain.size(); i++) {
      if (!partitioned.get(i).equals(plain.get(i))) {
        assertThat(partitioned.get(i))
            .as("in place of %s", plain.get(i))
            .matches("\\w+: dev.genet.EnclaveException: .*\\[GEN64[456]].*");
        refused.put(which[i], partitioned.get(i));
      }
    }
    return refused;
  }

  private static String[] words(String... lists) {
    return String.join(" ", lists).split(" ", -1);
  }

  @Test
  void buildListsTheUses() throws IOException {
    assertThat(notes).contains("The default zone is used by Box#atNewYear(), Box#run(");
    assertThat(unchosen.report().defaultUses())
        .containsOnlyKeys("locale", "zone", "charset", "assertions");
  }

  @Test
  void onlyWhatCouldDifferIsRefusedInBerlin() {
    Map<String, String> refused = refusals(on(unchosen, BERLIN), uses);
    assertThat(refused).containsOnlyKeys(words(OF_LANGUAGE, OF_ZONE, OF_CHARSET, "bundle fails"));
    assertThat(refused.get("swallowed"))
        .contains(
            "<Jvm locale=\"de-DE\"/>",
            "<Setting>user.language</Setting>",
            "lets the host choose",
            "ran to its end");
    assertThat(refused.get("day"))
        .contains("<Jvm zone=\"Europe/Berlin\"/>", "<Setting>user.timezone</Setting>");
    assertThat(refused.get("bytes"))
        .contains("<Jvm charset=\"ISO-8859-1\"/>", "<Setting>file.encoding</Setting>");
    assertThat(refused.get("fails")).contains("<Setting>-ea</Setting>").doesNotContain("not empty");
  }

  @Test
  void classWhoseInitializerWasRefusedNamesTheRemedyAgain() {
    assertThat(on(unchosen, BERLIN).inEnclave("initializer", "initializer").out().lines())
        .hasSize(2)
        .allMatch(line -> line.contains("[GEN644]"));
  }

  @Test
  void americanHostDiffersOnlyInItsCountry() {
    App app = on(unchosen, "-Duser.language=en -Duser.country=US -Duser.timezone=Etc/UTC");
    assertThat(refusals(app, uses)).containsOnlyKeys("currency", "tag", "locale", "lookup", "same");
  }

  @Test
  void casingAndDigitsAreRefusedOnlyWhereTheyDiffer() {
    String[] which = words("hex integer lower dotless utcDay");
    assertThat(refusals(on(unchosen, "-Duser.language=tr -Duser.timezone=GMT"), which))
        .containsOnlyKeys("dotless");
    assertThat(refusals(on(unchosen, "-Duser.language=ar -Duser.country=EG"), which))
        .containsOnlyKeys("integer", "utcDay");
  }

  @Test
  void charsetThatIsNotAsciiSparesNothing() {
    assertThat(
            on(
                    unchosen,
                    "-Dfile.encoding=UTF-16 -Dsun.stdout.encoding=UTF-8 -Dstdout.encoding=UTF-8")
                .partitioned("ascii")
                .out())
        .contains("<Jvm charset=\"UTF-16\"/>");
  }

  @Test
  void hooksAndGuardsPassVerification() {
    assertThat(
            Outcome.ofGenet(
                    List.of(
                        "verify",
                        unchosen.output.toString(),
                        "--against",
                        unchosen.classes.toString()))
                .succeeded())
        .contains(
            "rewritten to call Genet first: java.lang.String#toLowerCase",
            "rewritten to guard defaults: Box#run");
  }

  @Slow
  @Test
  void pinnedDefaultsAreNeverRefused() throws IOException {
    App app =
        program("pinned")
            .partition(
                "Box",
                "<Jvm locale='de-DE' zone='Europe/Berlin' charset='ISO-8859-1' assertions='true'/>");
    String inBerlin = on(app, BERLIN).same(uses);
    assertThat(on(app, "-Duser.language=fr -Duser.timezone=Asia/Tokyo").inEnclave(uses).out())
        .isEqualTo(inBerlin);
  }

  @Slow
  @Test
  void settingsFollowAnyHost() throws IOException {
    App app =
        program("followed")
            .partition(
                "Box",
                "<Setting>user.language</Setting><Setting>user.country</Setting>",
                "<Setting>user.timezone</Setting><Setting>file.encoding</Setting>",
                "<Setting>-ea</Setting>");
    assertThat(app.report().defaultUses()).isEmpty();
    assertThat(on(app, BERLIN).same(uses)).contains("decimal: 1234,50", "fails: java.lang.Ass");
    app.environment.putAll(Map.of("TZ", "Asia/Tokyo", "LC_ALL", "POSIX"));
    assertThat(on(app, "-Duser.timezone= -Duser.language=tr").same(uses))
        .contains("zone: 32400000", "fails: passed");
    assertThat(on(app, "-Duser.language=ru -Dfile.encoding=KOI8-R").same(uses))
        .contains("charset: KOI8-R");
  }

  /** What is refused must not depend on the secret, since the host chooses its own charset. */
  @Slow
  @Test
  void refusalTellsNothingOfASecret() throws IOException {
    App app =
        App.compile(
                folder.resolve("tracked"),
                """
                public class Main { public static void main(String[] a) {
                  for (int i = 0; i < 4; i++) {
                    try { System.out.println(new Vault(i % 2 == 0).encode(i < 2)); }
                    catch (RuntimeException e) { System.out.println(e + " " + java.util.List.of(e.getStackTrace())); }
                  } } }""",
                """
                public class Vault {
                  private final String secret, known;
                  Vault(boolean ascii) { known = ascii ? "a" : "\\u00e4"; secret = new String(known.toCharArray()); }
                  String encode(boolean ofSecret) { (ofSecret ? secret : known).getBytes(); assert ofSecret; return "encoded"; } }""")
            .partition(
                "Vault",
                "<Taint>explicit</Taint><Secret>Vault#secret</Secret>",
                "<Setting>file.encoding</Setting><Include>charset:UTF-8</Include>");
    List<String> lines = on(app, "-ea -Dfile.encoding=KOI8-R").inEnclave().out().lines().toList();
    assertThat(lines.get(0)).contains("<Include>charset:KOI8-R</Include>").isEqualTo(lines.get(1));
    assertThat(lines.get(2)).isEqualTo("encoded");
    assertThat(lines.get(3)).contains("[GEN645]");
  }
}
