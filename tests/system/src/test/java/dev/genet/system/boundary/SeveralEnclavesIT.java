package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several enclaves of one host keep to themselves. */
class SeveralEnclavesIT {
  @TempDir Path folder;

  @Slow
  @Test
  void severalEnclavesHaveTheirOwnProcessesAndHandles() throws IOException {
    App app =
        App.compile(
            folder,
            """
            public class Main {
              public static void main(String[] a) {
                One one = new One();
                Two two = new Two();
                System.out.println(java.util.stream.Stream.of(one.pid(), two.pid(), ProcessHandle.current().pid()).distinct().count());
                try { one.take(two); } catch (dev.genet.InputRejectedException e) { System.out.println(e.getMessage()); }
                dev.genet.Enclave.of(One.class).stop();
                System.out.println(two.pid() > 0);
              }
            }
            """,
            "class One { long pid() { return ProcessHandle.current().pid(); } void take(Object any) {} }",
            "class Two { long pid() { return ProcessHandle.current().pid(); } }");
    Path first = app.partition("One").output;
    app.output = folder.resolve("second");
    app.partition("Two").classPath.add(0, first.resolve("host.jar").toString());

    String beside = app.partitioned().succeeded();
    assertThat(beside)
        .startsWith("3\n")
        .contains("Two is an entry class of another enclave")
        .endsWith("true\n");
    app.jvmOptions.add("-Dgenet.enclave=" + first + ":" + app.output);
    assertThat(app.partitioned().succeeded()).isEqualTo(beside);
  }
}
