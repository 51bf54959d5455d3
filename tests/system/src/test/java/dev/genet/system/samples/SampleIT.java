package dev.genet.system.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Owner;
import dev.genet.kit.harness.Prerequisites;
import dev.genet.system.confinement.MountedApp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples, partitioned as their scripts do it. */
class SampleIT {
  @Test
  void confusionLeaksInThePlainProgramAndIsRefusedByTheEnclave(@TempDir Path folder)
      throws Exception {
    Path module = App.CHECKOUT.resolve("samples/confusion");
    App sample = App.empty(folder).mainClass("com.example.confusion.Main");
    sample.classPath.add(module + "/target/classes");
    Files.copy(module.resolve("src/main/genet/genet.xml"), sample.config);
    sample.tryPartition().succeeded();
    assertThat(sample.partitioned().succeeded().lines())
        .hasSize(3)
        .allMatch(line -> line.contains("200 /echo"));

    sample.mainClass("com.example.confusion.ChangedHost");
    assertThat(sample.plain().succeeded()).contains("made-up secret");
    assertThat(sample.partitioned().succeeded())
        .doesNotContain("made-up secret")
        .containsSubsequence(
            "request.body is a com.example.confusion.SecretStream", "\"still serving\"");
  }

  @Slow
  @Test
  void leakIsBlockedAndTheEnclaveGoesOn(@TempDir Path folder) throws Exception {
    Path module = App.CHECKOUT.resolve("samples/leak");
    App sample = App.empty(folder).mainClass("com.example.leak.Main");
    sample.classPath.add(module + "/target/classes");
    Files.copy(module.resolve("src/main/genet/genet.xml"), sample.config);
    sample.tryPartition().succeeded();
    assertThat(sample.partitioned().succeeded())
        .doesNotContain("61,500")
        .containsSubsequence(
            "added",
            "OutputBlockedException",
            "exception[message] is secret",
            "added",
            "total: 100000");
    sample.jvmOptions.add("-Dgenet.insecureKeyFile=keys.txt");
    assertThat(sample.plain().succeeded()).contains("employee 2;61,500");
  }

  @Slow
  @Test
  void vaultReadsItsRecordsAfterARestart(@TempDir Path folder) throws Exception {
    Path module = App.CHECKOUT.resolve("samples/vault");
    Path key = folder.resolve("owner.pem");
    App sample = App.empty(folder).mainClass("com.example.vault.Main");
    sample.classPath.add(module + "/target/classes");
    Files.writeString(
        sample.config,
        Files.readString(module.resolve("src/main/genet/genet.xml"))
            .replace("</Enclave>", Owner.ruleOf(key) + "</Enclave>"));
    sample.tryPartition().succeeded();
    Files.writeString(folder.resolve("keys.txt"), MountedApp.KEYS.replace("records", "vault"));
    try (Owner owner = new Owner(key, "--keys", "keys.txt")) {
      sample.jvmOptions.addAll(
          List.of("-Dgenet.keyService=" + owner.address, "-Dgenet.keyCredential=credential"));
      sample.partitioned("first record", "second record").succeeded();
      assertThat(Files.readString(folder.resolve("records/log"), ISO_8859_1))
          .doesNotContain("record");
      assertThat(sample.partitioned().succeeded())
          .isEqualTo("read first record\nread second record\n");
      assertThat(owner.grants()).isEqualTo(2);
    }
  }

  @Test
  void signerWritesASignatureThatOpensslAccepts(@TempDir Path folder) throws Exception {
    Path document = Files.writeString(folder.resolve("a document é.txt"), "line\r\nline\n");
    Path target = App.CHECKOUT.resolve("samples/signer/target");
    App sample = App.empty(folder).mainClass("com.example.signer.Main");
    sample.classPath.addAll(List.of(target + "/classes", target + "/lib/*"));
    sample.jvmOptions.addAll(List.of("-Dsample.output=" + folder, "-Xlog:class+load"));
    Files.copy(App.CHECKOUT.resolve("samples/signer/src/main/genet/genet.xml"), sample.config);

    assertThat(sample.tryPartition().succeeded())
        .containsPattern("Classes: [\\d,]+ before, [\\d,]+ after");
    assertThat(sample.report().warnings()).isEmpty();
    assertThat(sample.report().total().methodsAfter())
        .isLessThan(sample.report().total().methodsBefore() / 10);
    sample.assertEnclaveVerifies();
    assertThat(sample.partitioned(document.toString()).succeeded())
        .as("the host loads no code that makes or holds a private key")
        .contains("Signed ")
        .doesNotContain("org.bouncycastle", "ECPrivateKeyImpl", "ECKeyPairGenerator");

    Prerequisites.requireCommand("openssl", "SampleIT's last check");
    List<String> verify =
        List.of(
            "openssl",
            "cms",
            "-verify",
            "-binary",
            "-noverify",
            "-inform",
            "DER",
            "-in",
            folder + "/signature.p7s",
            "-content",
            document.toString());
    Outcome.of(verify).succeeded();
    Files.writeString(document, "changed");
    assertThat(Outcome.of(verify).status()).isNotZero();
  }
}
