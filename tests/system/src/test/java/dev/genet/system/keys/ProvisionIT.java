package dev.genet.system.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.ShieldKey;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Owner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From the owner's key service into an enclave. */
class ProvisionIT {
  private static final String[] GRANTED = {"--keys", "keys", "--secret", "pin=secrets/pin"};

  @TempDir static Path folder;
  private static App app;
  private static Path key;
  private static String sealed;

  @BeforeAll
  static void partition() throws IOException {
    key = folder.resolve("owner.pem");
    app =
        App.compile(
                folder,
                """
                import dev.genet.*;
                public class Main {
                  public static void main(String[] arguments) {
                    System.out.println(new Vault().open(java.util.Base64.getDecoder().decode(arguments[0])));
                    if (Enclave.isPartitioned(Vault.class)) Enclave.of(Vault.class).stop();
                    System.out.println(new Vault().secret(arguments[1]));
                  }
                }
                class Vault {
                  String open(byte[] sealed) { return "opened " + ShieldKey.named("data").decrypt(sealed, new byte[0])[0]; }
                  String secret(String name) { return new String(Secrets.named(name)); }
                }
                """)
            .partition("Vault", Owner.ruleOf(key), App.UNTRACKED);
    sealed =
        Base64.getEncoder()
            .encodeToString(
                ShieldKey.generate(folder.resolve("keys"), "data")
                    .encrypt(new byte[] {7}, new byte[0]));
    Files.writeString(Files.createDirectory(folder.resolve("secrets")).resolve("pin"), "4711");
  }

  private static Outcome run(String address, String credential, String secret) {
    app.jvmOptions.clear();
    app.jvmOptions.addAll(
        List.of(
            "-Dgenet.keyService=" + address,
            "-Dgenet.keyCredential=" + folder.resolve(credential)));
    return app.partitioned(sealed, secret);
  }

  @Test
  void eachLifeOfTheEnclaveGetsWhatThePlainProgramReadsFromFiles() throws Exception {
    app.jvmOptions.addAll(
        List.of(
            "-Dgenet.insecureKeyFile=" + folder + "/keys",
            "-Dgenet.insecureSecrets=" + folder + "/secrets"));
    String plain = app.plain(sealed, "pin").succeeded();
    assertThat(plain).isEqualTo("opened 7\n4711\n");
    try (Owner owner = new Owner(key, GRANTED)) {
      Files.writeString(
          folder.resolve("saved"),
          "\ufeff" + Files.readString(folder.resolve("credential")).strip() + "\r\n");
      assertThat(run(owner.address + "/", "saved", "pin").succeeded()).isEqualTo(plain);
      assertThat(owner.grants()).isEqualTo(2);
      assertThat(run(owner.address, "credential", "data").err())
          .contains("The owner granted no secret (withheld)", "--secret");
    }
  }

  @Test
  void saysWhyTheEnclaveDidNotStart() throws Exception {
    Path stranger = folder.resolve("stranger.pem");
    String rule = Owner.ruleOf(stranger);
    Files.writeString(folder.resolve("guess"), "x".repeat(44));
    try (Owner owner = new Owner(stranger, GRANTED)) {
      assertThat(run(owner.address, "credential", "pin").err())
          .contains("did not start", "another owner", rule);
      assertThat(run(owner.address, "guess", "pin").err())
          .contains("credential is missing or wrong");
      assertThat(run(owner.address, "absent", "pin").err()).contains("credential cannot be read");
      assertThat(run(owner.address + "/else", "credential", "pin").err()).contains("status 404");
      assertThat(run("", "credential", "pin").err()).contains("-Dgenet.keyService=URL");
      assertThat(owner.grants()).isZero();
      assertThat(owner.log()).contains("Refused 127.0.0.1");
    }
  }

  @Test
  void auditorsSeeTheOwner() throws IOException {
    String owner = Owner.ruleOf(key).replaceAll("</?Owner>", "");
    assertThat(Outcome.ofGenet(List.of("inspect", app.output.toString())).succeeded())
        .contains(owner);
    assertThat(app.output.resolve("report.json")).content().contains("evidence is simulated");
  }

  @Test
  void refusesWhatIsUnsafeOrUnusable(@TempDir Path other) throws IOException {
    assertThat(provision("--keys", folder + "/keys")).contains("--insecure-simulated");
    assertThat(provision("--insecure-simulated", "--keys", folder + "/keys"))
        .contains("--credential");
    Files.write(other.resolve("large"), new byte[1 << 20]);
    assertThat(
            provision(
                "--insecure-simulated",
                "--credential",
                other + "/c",
                "--secret",
                "a=" + other + "/large"))
        .contains("512 KB");
    assertThat(Outcome.ofGenet(List.of("owner-key", folder + "/keys")).refused())
        .contains("no Ed25519 private key");
  }

  private static String provision(String... options) {
    List<String> arguments = new ArrayList<>(List.of("provision", "--owner", key.toString()));
    arguments.addAll(List.of(options));
    return Outcome.ofGenet(arguments).refused();
  }
}
