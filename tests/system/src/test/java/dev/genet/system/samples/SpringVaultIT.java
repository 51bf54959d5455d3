package dev.genet.system.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Spring Boot sample, on its own tour. */
@Slow
class SpringVaultIT {
  @Test
  void servesLogsCountsAndComesBackAfterACrash(@TempDir Path folder) throws IOException {
    Path module = App.CHECKOUT.resolve("samples/spring-vault");
    App sample = App.empty(folder).mainClass("com.example.cards.Application");
    sample.classPath.addAll(List.of(module + "/target/classes", module + "/target/lib/*"));
    sample.jvmOptions.addAll(List.of("-XX:TieredStopAtLevel=1", "-Dgenet.sealingKey=sealing-key"));
    Files.copy(module.resolve("src/main/genet/genet.xml"), sample.config);
    sample.tryPartition().succeeded();
    assertThat(sample.report().warnings()).isEmpty();
    sample.assertKeepsAtMost(6_000, 48_700);
    assertThat(sample.report().classPath())
        .filteredOn(jar -> jar.name().matches("(logback|h2|spring-jdbc|tomcat|Hikari).*"))
        .isNotEmpty()
        .allMatch(jar -> jar.methodsAfter() == 0);

    ProcessBuilder tour = sample.java(sample.output.resolve("host.jar"), "--server.port=0");
    tour.command()
        .addAll(
            0,
            List.of(
                App.jdkTool("java"), "-cp", module + "/target/classes", "com.example.tour.Tour"));
    assertThat(Outcome.of(tour).succeeded())
        .containsSubsequence(
            "Store a card: 200 {\"id\":\"card_",
            "Redeem its receipt: 200 {\"number\":\"4111111111111111\",\"expiry\":\"2031-05\"",
            "Redeem a forged one: 401",
            "ConstraintViolationException",
            "DataIntegrityViolationException",
            "Cards after that rollback: 200 1\n",
            "vault.stored: 1\nvault.rotations: 1\n",
            "Health: UP\nAfter the enclave is killed: DOWN\nSoon afterwards: UP\n",
            "Redeem the first receipt: 200 {\"number\":\"4111111111111111\"",
            "genet.restarts: 1\n",
            "INFO [request 1] CardVault: Stored a card for bakery",
            "DEBUG [request 4] CardVault: Its token is card_",
            "Ready, with 2 key(s)")
        .containsPattern("genet.calls: [1-9]")
        .containsPattern("Threads in the enclave: [1-9]")
        .doesNotContain("DEBUG [request 1]");
    assertThat(Files.readString(folder.resolve("keys/cards.json"), StandardCharsets.ISO_8859_1))
        .doesNotContain("primaryKeyId");
  }
}
