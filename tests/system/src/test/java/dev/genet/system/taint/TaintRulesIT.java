package dev.genet.system.taint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the rules of taint tracking mean. */
@Slow
class TaintRulesIT {
  private App app;

  @BeforeEach
  void compile(@TempDir Path folder) throws IOException {
    app =
        App.compile(
            folder,
            """
            public class Safe {
              private int pin = 1234;
              public int pin() { return pin; }
              public int twice(int value) { return 2 * value; }
            }
            """,
            """
            public class Main {
              public static void main(String[] arguments) {
                Safe safe = new Safe();
                System.out.println(safe.twice(2));
                System.out.println(safe.pin());
              }
            }
            """);
  }

  @Test
  void withoutASecretTheFieldsOfEntryObjectsAreSecret() throws IOException {
    Outcome run = app.partition("Safe", "<Taint> Explicit </Taint>").partitioned();
    assertThat(run.out()).isEqualTo("4\n");
    assertThat(run.err())
        .contains("OutputBlockedException", "Safe#pin cannot cross: result is secret. Encrypt it");
    assertThat(app.report().taint().sources()).contains("Safe#pin");
    assertThat(app.report().protection())
        .anyMatch(line -> line.contains("every field of entry and shield objects"));

    Path tracked = app.output;
    app.output = app.folder.resolve("off");
    assertThat(app.partition("Safe", "<Taint>off</Taint>").same()).isEqualTo("4\n1234\n");
    try (JarFile jar = new JarFile(app.output.resolve("enclave.jar").toFile())) {
      assertThat(jar.stream()).isNotEmpty().noneMatch(entry -> entry.getName().contains("tracker"));
    }
    assertThat(Outcome.ofGenet(List.of("diff", tracked.toString(), app.output.toString())).out())
        .contains("taint tracking lowered to off");
  }
}
