package dev.genet.internal.partitioner.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules of taint, of the JVM and of the owner that cannot work. */
class RefusedRulesTest {
  private static final Project PROJECT =
      Project.of(
          """
          public class Safe {
            static final String NAME = "safe";
            private int pin = 1234;
            public int pin() { return pin; }
            void open() {}
            private native int probe();
          }
          """,
          "public class Main { public static void main(String[] a) { new Safe().pin(); } }");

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
  void ofTaint(String mode, String rule, String words) {
    assertThat(
            Plans.refusal(
                PROJECT, "Safe", "<Taint>" + (mode == null ? "" : mode) + "</Taint>", rule))
        .contains(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<Jvm>slim</Jvm>                                   | Use stock or trimmed",
        "<Jvm middle=\"8MB\">stock</Jvm>                   | middle is for <Jvm>trimmed</Jvm>",
        "<Jvm compiler=\"graal\">trimmed</Jvm>             | Use c2, c1 or none",
        "<Jvm threshold=\"0.5\">trimmed</Jvm>              | from 0 to 100",
        "<Jvm new=\"2\">trimmed</Jvm>                      | from 64 KB",
        "<Jvm heap=\"32MB\" middle=\"48MB\">trimmed</Jvm>  | no room for the old generation"
      })
  void ofTheJvm(String rule, String words) {
    assertThat(Plans.refusal(PROJECT, "Safe", rule)).contains(words);
  }

  @Test
  void ofTheOwner() {
    assertThat(Plans.refusal(PROJECT, "Safe", "<Owner>owner.pem</Owner>"))
        .contains("genet owner-key");
    String owner = "<Owner>MCowBQYDK2VwAyEA" + "A".repeat(43) + "=</Owner>";
    assertThat(Plans.refusal(PROJECT, "Safe", owner, "<Shields insecureKeyFile='k'/>"))
        .contains("Keep one");
  }
}
