package dev.genet.system.taint;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.system.taint.SecretPrograms.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ListAssert;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random methods, each run with several secrets, against what the plain program returns. */
class TaintPropertyIT {
  private static final int SEEDS = 4;
  private static final int METHODS_PER_SEED = 75;
  private static final long FIRST_SEED = Long.getLong("genet.seed", 1);
  private static final List<Integer> SECRETS = List.of(6, 1234567, -89);
  private static final String BLOCKED = "blocked";

  private static final String MAIN =
      """
      public class Main {
        public static void main(String[] secrets) {
          for (int method = 0; method < %d; method++) {
            for (String secret : secrets) {
              try {
                System.out.println("=" + Subject.run(method, Integer.parseInt(secret)));
              } catch (dev.genet.OutputBlockedException e) {
                System.out.println("%s");
              }
            }
          }
        }
      }
      """
          .formatted(SEEDS * METHODS_PER_SEED, BLOCKED);

  @ParameterizedTest
  @ValueSource(strings = {"explicit", "implicit"})
  void whatDependsOnASecretIsBlockedAndWhatCannotPasses(String mode, @TempDir Path folder)
      throws Exception {
    List<Method> methods =
        LongStream.range(FIRST_SEED, FIRST_SEED + SEEDS)
            .mapToObj(seed -> new SecretPrograms(seed, mode.equals("implicit")))
            .flatMap(programs -> Stream.generate(programs::next).limit(METHODS_PER_SEED))
            .toList();
    App app =
        App.compile(folder, MAIN, SecretPrograms.entryClass(methods))
            .partition("Subject", "<Taint>" + mode + "</Taint>", "<Secret>Subject#secret</Secret>");
    String[] secrets = SECRETS.stream().map(String::valueOf).toArray(String[]::new);
    List<List<String>> plain = byMethod(app.plain(secrets));
    List<List<String>> tracked = byMethod(app.inEnclave(secrets));
    assertThat(tracked).hasSameSizeAs(methods);

    SoftAssertions each = new SoftAssertions();
    for (int i = 0; i < methods.size(); i++) {
      String result = plain.get(i).get(0);
      ListAssert<String> seen =
          each.assertThat(tracked.get(i)).as("%s, which returns %s", methods.get(i), plain.get(i));
      if (differs(plain.get(i))) {
        seen.containsOnly(BLOCKED);
      } else if (methods.get(i).mayDepend()) {
        seen.isSubsetOf(BLOCKED, result);
      } else {
        seen.containsOnly(result);
      }
    }
    each.assertAll();
    assertThat(plain).filteredOn(TaintPropertyIT::differs).hasSizeGreaterThan(methods.size() / 8);
    assertThat(methods).filteredOn(one -> !one.mayDepend()).hasSizeGreaterThan(methods.size() / 8);
    assertThat(tracked.stream().filter(results -> !results.contains(BLOCKED)).count())
        .as("most of those whose results are the same")
        .isGreaterThan(plain.stream().filter(results -> !differs(results)).count() / 2);
  }

  private static List<List<String>> byMethod(Outcome run) {
    return Lists.partition(run.succeeded().lines().toList(), SECRETS.size());
  }

  private static boolean differs(List<String> results) {
    return Set.copyOf(results).size() > 1;
  }
}
