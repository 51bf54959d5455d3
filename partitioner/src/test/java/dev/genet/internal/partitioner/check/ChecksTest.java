package dev.genet.internal.partitioner.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each check, with a program that it must stop or warn of, and a like one that it must pass. */
class ChecksTest {
  @Test
  void theHostMayNotUseAnEntryObjectsField() {
    String vault = "int pin; int pin() { return pin; }";

    assertThat(Plans.refusal(program(vault, "int pin = new Vault().pin;"), "Vault"))
        .contains("the host uses the field Vault#pin of an entry object");
    assertThat(warnings(vault, "int pin = new Vault().pin();")).isEmpty();
  }

  @Test
  void theHostMayNotReadWhatOnlyTheEnclaveInitializes() {
    String vault = "static final Object SALT = new Object(); static final int SIZE = 4;";

    assertThat(Plans.refusal(program(vault, "Object salt = Vault.SALT;"), "Vault"))
        .contains("the host uses Vault#SALT, which only the enclave initializes");
    assertThat(warnings(vault, "int size = Vault.SIZE;")).isEmpty();
  }

  @Test
  void theHostMayNotMakeASubclassOfAnEntryClass() {
    Project project = program("", "new Safe();", "class Safe extends Vault {}");

    assertThat(Plans.refusal(project, "Vault"))
        .contains("Safe extends an entry class, but is made on the host");
    assertThat(Plans.of(project, "Vault", "Safe").warnings()).isEmpty();
  }

  @Test
  void aLambdaCrossesOnlyAsACallback() {
    Project project =
        program("void each(Runnable action) { action.run(); }", "new Vault().each(() -> {});");

    assertThat(Plans.refusal(project, "Vault"))
        .contains("argument 1 of Vault#each(java.lang.Runnable) cannot cross into the enclave");
    assertThat(Plans.of(project, "Vault", "<Callback>java.lang.Runnable</Callback>").warnings())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Object, true",
    "java.util.AbstractList<String>, true",
    "java.util.ArrayList<String>, true",
    "java.io.IOException, true",
    "java.sql.SQLException, true",
    "Thread, false",
    "java.util.Random, false",
    "java.io.InvalidObjectException, true",
    "java.rmi.RemoteException, false"
  })
  void aSubclassCrossesIfItsJdkPartCan(String parent, boolean crosses) {
    Project project =
        program(
            "void take(Value value) {}",
            "new Vault().take((Value) (Object) args);",
            "abstract class Value extends %s { Value() { super(%s); } }"
                .formatted(parent, parent.contains("Invalid") ? "\"\"" : ""));

    if (crosses) {
      assertThat(Plans.of(project, "Vault").warnings()).isEmpty();
    } else {
      assertThat(Plans.refusal(project, "Vault")).contains("for which Genet has no codec");
    }
  }

  @Test
  void anAnnotatedFieldThatNoCodeSetsIsRefused() {
    Project project =
        program(
            "@Inject String key; String key() { return key; }",
            "new Vault().key();",
            "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Inject {}");

    assertThat(Plans.refusal(project, "Vault"))
        .contains("Vault#key: has @Inject, but a framework on the host cannot set it");
    assertThat(Plans.of(project, "Vault", "<Include>Vault#key</Include>").warnings()).isEmpty();
  }

  @Test
  void oneRunReportsEveryError() {
    assertThat(
            Plans.refusal(
                program(
                    "int pin; void each(Runnable action) {}",
                    "int pin = new Vault().pin; new Vault().each(() -> {});"),
                "Vault"))
        .hasLineCount(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "System.exit(1) | calls System.exit",
        "System.in.read() | reads System.in",
        "new java.net.Socket() | opens a socket",
        "new java.io.FileReader(\"keys\") | uses a file, and there is no <Mount>",
        "System.getenv(\"PIN\") | add <Setting>PIN</Setting>"
      })
  void warnsOfWhatTheEnclavesProcessLacks(String statement, String warning) {
    assertThat(warnings("void run() throws Exception { " + statement + "; }", "new Vault().run();"))
        .contains(warning);
    assertThat(warnings("", statement + ";")).isEmpty();
  }

  @Test
  void aSettingThatNoCodeSpellsOutAnswersTheWarningOfComputedNames() {
    Project project =
        program(
            "String get(String name) { return System.getenv(name) + System.getenv(\"PIN\"); }",
            "new Vault().get(args[0]);");
    String others = "<Setting>PIN</Setting><Setting>user.timezone</Setting>";

    assertThat(Plans.warnings(Plans.of(project, "Vault", others)))
        .contains("whose names the build does not know");
    assertThat(Plans.of(project, "Vault", others, "<Setting>REGION</Setting>").warnings())
        .isEmpty();
  }

  private static String warnings(String vault, String main) {
    return Plans.warnings(Plans.of(program(vault, main), "Vault"));
  }

  private static Project program(String vault, String main, String... others) {
    return Project.of(
        "class Vault { %s } class Main { public static void main(String[] args) throws Exception { %s } } %s"
            .formatted(vault, main, String.join(" ", others)));
  }
}
