package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the rules of taint tracking mean, and which are refused. */
class TaintRulesIT {
  private App app;

  @BeforeEach
  void compile(@TempDir Path folder) throws IOException {
    app =
        App.compile(
            folder,
            """
            public class Safe {
              static final String NAME = "safe";
              private int pin = 1234;
              public int pin() { return pin; }
              public int twice(int value) { return 2 * value; }
              void open() {}
              private native int probe();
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "off|<Secret>Safe#pin</Secret>|does nothing while taint tracking is off. Add <Taint>",
        "off|<Declassify>Safe#pin</Declassify>|does nothing while taint tracking is off",
        "|<Secret>Safe#pin</Secret>|Use off, explicit or implicit.",
        "explicit|<Secret>Safe#pim</Secret>|Did you mean pin?",
        "explicit|<Secret>Safe#NAME</Secret>|is a constant",
        "explicit|<Secret>Safe#open</Secret>|and no result",
        "explicit|<Secret>Safe#probe</Secret>|is native",
        "explicit|<Secret>java.lang.String#value</Secret>|belongs to the JDK",
        "explicit|<Declassify>Safe</Declassify>|Write it as Safe#method.",
        "explicit|<Declassify>Safe#open</Declassify>|is no method with a result"
      })
  void refusesARuleThatCannotWork(String mode, String rule, String words) throws IOException {
    app.configure("Safe", "<Taint>" + (mode == null ? "" : mode) + "</Taint>", rule);
    assertThat(app.tryPartition().refused()).contains(words);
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
