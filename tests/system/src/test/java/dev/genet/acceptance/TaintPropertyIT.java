package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An output that differs between two secrets must have been blocked. */
class TaintPropertyIT {
  private static final int METHODS = 300;
  private static final long SEED = Long.getLong("genet.seed", 1);

  private static final String MAIN =
      """
      public class Main {
        public static void main(String[] arguments) {
          for (int method = 0; method < %d; method++) {
            for (int secret : new int[] {6, 1234567}) {
              try {
                System.out.println("=" + Subject.run(method, secret));
              } catch (dev.genet.OutputBlockedException e) {
                System.out.println("blocked");
              }
            }
          }
        }
      }
      """
          .formatted(METHODS);

  @ParameterizedTest
  @ValueSource(strings = {"explicit", "implicit"})
  void noTwoSecretsGiveDifferentOutputs(String mode, @TempDir Path folder) throws Exception {
    App app =
        App.compile(
                folder, MAIN, new SecretPrograms(SEED, mode.equals("implicit")).entryClass(METHODS))
            .partition("Subject", "<Taint>" + mode + "</Taint>", "<Secret>Subject#secret</Secret>");
    List<String> plain = app.plain().succeeded().lines().toList();
    List<String> tracked = app.partitioned().succeeded().lines().toList();

    int differing = 0;
    int passed = 0;
    for (int method = 0; method < METHODS; method++) {
      List<String> expected = plain.subList(2 * method, 2 * method + 2);
      List<String> seen = tracked.subList(2 * method, 2 * method + 2);
      if (!expected.get(0).equals(expected.get(1))) {
        differing++;
        assertThat(seen).as("m%d of seed %d", method, SEED).contains("blocked");
      } else if (!seen.contains("blocked")) {
        passed++;
        assertThat(seen).isEqualTo(expected);
      }
    }
    assertThat(differing).isGreaterThan(METHODS / 8);
    assertThat(passed)
        .as("those that do not depend on it")
        .isGreaterThan((METHODS - differing) / 2);
  }
}
