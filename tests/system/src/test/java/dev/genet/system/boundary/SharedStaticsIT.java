package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What shared statics need of a real JVM, and of the auditor's tool. */
class SharedStaticsIT {
  @TempDir Path folder;

  @Test
  void finalFieldsHaveTheHostsValuesAlsoInCompiledCode() throws IOException {
    App app =
        App.compile(
                folder,
                """
                public class Main { public static void main(String[] a) {
                  Entry entry = new Entry();
                  boolean same = true;
                  for (int round = 1; round <= 200; round++) {
                    Options.LIMITS.put("round", round);
                    same &= entry.sum() == 5000 * (Options.SALT + round);
                  }
                  System.out.println(same + " " + entry.name().equals(Options.NAME) + " " + Options.LIMITS);
                } }
                """,
                """
                import java.util.*;
                class Options {
                  static final long SALT = System.nanoTime();
                  static final String NAME = Long.toString(System.nanoTime());
                  static final Map<String, Integer> LIMITS = new TreeMap<>();
                }
                """,
                """
                class Entry {
                  private static long term() { return Options.SALT + Options.LIMITS.get("round"); }
                  long sum() { long sum = 0; for (int i = 0; i < 5000; i++) sum += term(); return sum; }
                  String name() { Options.LIMITS.put("named", 1); return Options.NAME; }
                }
                """)
            .partition(
                "Entry",
                "<SharedStatic>Options#SALT</SharedStatic>",
                "<SharedStatic>Options#NAME</SharedStatic>",
                "<SharedStatic>Options#LIMITS</SharedStatic>");

    assertThat(app.same()).isEqualTo("true true {named=1, round=200}\n");
    Outcome.ofGenet(
            List.of("verify", app.output.toString(), "--against", String.join(":", app.classPath)))
        .succeeded();
  }
}
