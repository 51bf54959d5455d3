package dev.genet.frameworks.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample, partitioned as its script does it. */
@Slow
class SignerSampleIT {
  private static final Path SAMPLE = App.CHECKOUT.resolve("samples/tomcat-signer");
  private static final String LIBRARIES = SAMPLE + "/target/lib/*";
  private static final String CLASS_PATH = SAMPLE + "/target/classes:" + LIBRARIES;
  private static final String MAKES_KEYS = "sun.security.rsa.RSAKeyPairGenerator";

  @TempDir Path folder;

  @Test
  void embeddedGivesThePlainResult() throws Exception {
    assertThat(Partitioning.run(0, folder, config(), "--classpath", CLASS_PATH))
        .doesNotContainIgnoringCase("warning");
    String plain = run(CLASS_PATH);
    assertThat(plain).contains("It fits \"Pay Ada 10", "It does not fit \"Pay Ada 90");
    assertThat(folder.resolve("classes.log")).content().contains(MAKES_KEYS);

    assertThat(run(folder + "/out/host.jar:" + CLASS_PATH)).isEqualTo(plain);
    assertThat(folder.resolve("classes.log")).content().doesNotContain(MAKES_KEYS);
  }

  @Test
  void warSignsInTheEnclave() throws Exception {
    Path war =
        Wars.ofClass(
            folder.resolve("signer.war"),
            SAMPLE.resolve("target/classes"),
            "com/example/tomcat/HttpResponder.class");
    Partitioning.run(0, folder, config(), "--archive", war, "--classpath", LIBRARIES);
    assertThat(run(CLASS_PATH, folder + "/signer-genet.war")).contains("It fits \"Pay Ada 10");
    assertThat(folder.resolve("classes.log")).content().doesNotContain(MAKES_KEYS);
  }

  @Test
  void withTaintTrackingTheSignatureNeedsADeclassifier() throws Exception {
    String tracked =
        config()
            .replace(
                "</Enclave>",
                "<Taint>explicit</Taint><Declassify>java.security.KeyPair#getPublic</Declassify></Enclave>");
    Partitioning.run(0, folder, tracked, "--classpath", CLASS_PATH);
    assertThatThrownBy(() -> run(folder + "/out/host.jar:" + CLASS_PATH))
        .hasMessageContainingAll(
            "OutputBlockedException: What the servlet passes to write text is secret",
            "The servlet answered 500");

    Partitioning.run(
        0,
        folder,
        tracked.replace(
            "</Enclave>", "<Declassify>java.security.Signature#sign</Declassify></Enclave>"),
        "--classpath",
        CLASS_PATH);
    assertThat(run(folder + "/out/host.jar:" + CLASS_PATH)).isEqualTo(run(CLASS_PATH));
  }

  private static String config() throws Exception {
    return Files.readString(SAMPLE.resolve("src/main/genet/genet.xml"));
  }

  private String run(String classPath, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "--enable-native-access=ALL-UNNAMED",
                "-Xlog:class+load:file=" + folder.resolve("classes.log"),
                "-Dgenet.cache=" + folder.resolve("cache"),
                "-cp",
                classPath,
                "com.example.tomcat.Main"));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }
}
