package dev.genet.system.taint;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.sinks.Main;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way out, in one enclave that goes on serving, and what auditors see of it. */
class TaintSinksIT {
  private static final String VAULT = "com.example.sinks.Vault";

  @TempDir static Path folder;
  private static App app;
  private static Outcome run;

  @BeforeAll
  static void runOnce() throws Exception {
    String include = System.getProperty("java.home") + "/include";
    Path source =
        Files.writeString(
            folder.resolve("sinks.c"),
            """
            #include <jni.h>
            JNIEXPORT void JNICALL Java_com_example_sinks_Vault_copyFirst(JNIEnv *env, jclass type, jbyteArray from, jbyteArray to) {
              jbyte first;
              (*env)->GetByteArrayRegion(env, from, 0, 1, &first);
              (*env)->SetByteArrayRegion(env, to, 0, 1, &first);
            }
            """);
    Outcome.of(
            List.of(
                "cc",
                "-shared",
                "-fPIC",
                "-I" + include,
                "-I" + include + "/linux",
                "-o",
                folder + "/libsinks.so",
                source.toString()))
        .succeeded();
    app =
        App.of(folder, Main.class)
            .partition(
                "Vault",
                "<Taint nameSources=\"true\">explicit</Taint>",
                "<Secret>" + VAULT + "#password</Secret>",
                "<Secret>" + VAULT + "#key</Secret>",
                "<Secret>" + VAULT + ".Card</Secret>",
                "<Declassify>" + VAULT + "#released</Declassify>",
                "<Callback>java.util.function.Consumer</Callback>",
                "<Callback>" + VAULT + ".Clerk</Callback>",
                "<SharedStatic>" + VAULT + "#status</SharedStatic>",
                "<Shields insecureKeyFile=\"keys.txt\"/>",
                "<Mount type='plain'>files</Mount>",
                "<Mount type='encrypted'>vault</Mount>",
                "<NativeLibrary>libsinks.so</NativeLibrary>");
    run = app.partitioned(Files.createDirectory(folder.resolve("files")).toString());
  }

  private static String line(String name) {
    return run.succeeded()
        .lines()
        .filter(line -> line.startsWith(name + ": "))
        .findAny()
        .orElseThrow()
        .substring(name.length() + 2);
  }

  @ParameterizedTest
  @CsvSource({
    "field,#inAField cannot cross: result.balance is secret.",
    "key,result.notes[*][key] is secret.",
    "argument,account.notes[*][value] is secret.",
    "unchanged,counts is secret.",
    "callback,#accept cannot cross: argument 1 is secret.",
    "callback primitive,#count cannot cross: argument 1 is secret.",
    "callback field,#file cannot cross: argument 1.balance is secret.",
    "not overwritten,#inBox cannot cross: result is secret.",
    "static,Vault#status is secret.",
    "exception,#fail cannot cross: exception[cause][message] is secret.",
    "trace,exception is secret.",
    "print line,standard output or error is secret.",
    "print format,standard output or error is secret.",
    "print bytes,standard output or error is secret.",
    "exit,The exit status is secret.",
    "file stream,What is written to a file is secret.",
    "file channel,What is written to a file is secret.",
    "file mapped,What is written to a mapped file is secret.",
    "file length,What is written to a file is secret.",
    "file path,The name of a file is secret.",
    "file name,The name of a file is secret.",
    "temporary secret,result is secret.",
    "native,result is secret."
  })
  void namesTheWayOutAndTheSource(String attempt, String words) {
    assertThat(line(attempt)).contains(words, "It comes from " + VAULT + "#password.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream", "channel", "mapped", "sealed"})
  void whatWasStoredEncryptedComesBackSecret(String how) {
    assertThat(line("store " + how)).isEqualTo("passed");
    assertThat(line("fetch " + how)).contains("is secret", "an encrypted mount");
  }

  @Test
  void answerCannotOverwriteASecretThatANestedCallWrote() {
    assertThat(line("answer over a secret")).contains("[GEN686]");
  }

  @Test
  void tellsSourcesApart() {
    assertThat(line("kept")).contains("It comes from " + VAULT + "#key.");
    assertThat(line("kept around a nested call")).contains("It comes from " + VAULT + "#key.");
    assertThat(line("decrypted")).contains("It comes from the shield API or an encrypted mount.");
  }

  @ParameterizedTest
  @CsvSource({
    "arguments,[][0]",
    "keep,passed",
    "card,passed",
    "heard,before",
    "callback answer,passed",
    "overwritten,5",
    "keep around a nested call,passed",
    "status,open",
    "status afterwards,reset",
    "printed,still",
    "file public,passed",
    "temporary public,passed",
    "encrypted,9",
    "released,9",
    "native and clean,7"
  })
  void letsTheRestPass(String name, String expected) {
    assertThat(line(name)).isEqualTo(expected);
  }

  @Test
  void nothingOfTheSecretGetsOut() throws Exception {
    assertThat(run.out() + run.err()).doesNotContain("zeb", "clerk counted", "clerk filed");
    try (var files = Files.list(folder.resolve("files"))) {
      assertThat(files)
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(
                          file.getFileName() + Files.readString(file, StandardCharsets.ISO_8859_1))
                      .doesNotContain("zeb"));
    }
  }

  @Test
  void reportListsSourcesAndNativesWithoutAModel() throws Exception {
    assertThat(app.report().taint().sources())
        .contains(VAULT + "#password", VAULT + "$Card#digits");
    assertThat(app.report().taint().nativesWithoutModel())
        .containsExactly(VAULT + "#copyFirst(byte[], byte[])");
    assertThat(app.report().protection()).anyMatch(line -> line.contains("follows explicit flows"));
  }

  @Test
  void inspectListsEveryDeclassifier() {
    assertThat(Outcome.ofGenet(List.of("inspect", app.output.toString())).succeeded())
        .containsSubsequence("eclassifiers", VAULT + "#released()", "dev.genet.ShieldKey#encrypt(");
  }

  @Slow
  @Test
  void verifyFindsTheOriginalsInWovenCode() throws Exception {
    assertThat(
            Outcome.ofGenet(
                    List.of("verify", app.output.toString(), "--against", app.classes.toString()))
                .succeeded())
        .contains(
            "methods are the original's with tracking code between",
            "Genet's runtime is that of this tool.",
            "The class-data archive is what that JDK makes");

    Path other = App.of(folder.resolve("other"), Main.class).classes;
    Path vault = other.resolve(VAULT.replace('.', '/') + ".class");
    Files.writeString(
        vault,
        Files.readString(vault, StandardCharsets.ISO_8859_1).replace("before", "behind"),
        StandardCharsets.ISO_8859_1);
    Outcome changed =
        Outcome.ofGenet(List.of("verify", app.output.toString(), "--against", other.toString()));
    assertThat(changed.out() + changed.err())
        .contains("#callBack(java.util.function.Consumer) differs from the original");
  }
}
