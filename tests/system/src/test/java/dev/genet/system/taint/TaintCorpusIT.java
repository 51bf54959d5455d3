package dev.genet.system.taint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs of the other tests, with tracking on. {@code -Dgenet.taint} runs them all so. */
@Slow
class TaintCorpusIT {
  @TempDir Path folder;

  @Test
  void valuesCrossAsInThePlainProgram() throws Exception {
    App app =
        App.of(folder, com.example.values.Main.class).partition("Mirror", App.tracking("implicit"));
    List.of("in", "out", "copyBack", "graphs", "exceptions").forEach(app::same);
    app.assertEnclaveVerifies();
  }

  @Test
  void verifyFollowsBranchesThatWeavingMadeFar() throws IOException {
    String source =
        """
        public class Main {
          public static void main(String[] arguments) { System.out.println(new Sum().of(new int[] {1, 2})); }
        }
        class Sum {
          int of(int[] values) {
            int sum = 0;
            for (int i = 0; i %s values.length; i++) { %s }
            return sum;
          }
        }
        """;
    String body = "sum += values[i];".repeat(1500);
    App app =
        App.compile(folder, source.formatted("<", body)).partition("Sum", App.tracking("explicit"));
    app.same();
    assertThat(
            Outcome.of(
                    new ProcessBuilder(
                        App.jdkTool("javap"), "-c", "-cp", app.output + "/enclave.jar", "Sum"))
                .succeeded()
                .contains("goto_w"))
        .isTrue();
    List<String> verify =
        List.of("verify", app.output.toString(), "--against", app.classes.toString());
    Outcome.ofGenet(verify).succeeded();

    App.javac(app.classes, List.of(), source.formatted(">=", body));
    assertThat(Outcome.ofGenet(verify).err()).contains("Sum#of(int[]) differs from the original");
  }
}
