package dev.genet.system.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.partitioner.report.Report;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code Exclude} leaves out is gone, and the code that reaches it names the rule. */
@Slow
class ExcludeIT {
  private App app;

  @BeforeEach
  void compile(@TempDir Path folder) throws Exception {
    app = App.empty(folder);
    App.javac(
        app.classes,
        List.of("-g"),
        "package debug; public class Dump { public static String all() { return \"dump\"; } }",
        """
        public class Main {
          public static void main(String[] a) { System.out.println(new Vault().run(a[0])); }
        }
        class Old { String sign() { return "old"; } }
        class Older extends Old { String sign() { return "older"; } }
        class Vault {
          String run(String what) {
            switch (what) {
              case "dump": return debug.Dump.all();
              case "old": Old signer = new Older(); return signer.sign();
              case "zip": return "zip".concat(String.valueOf(new java.util.zip.Adler32().getValue()));
              case "match": return String.valueOf(java.util.regex.Pattern.matches("m.*", what));
              default: return "plain";
            }
          }
        }""");
  }

  @Test
  void classMemberAndPatternBecomeTrapsThatNameTheirRules() throws Exception {
    String pattern = "<Exclude>debug.*</Exclude>";
    String member = "<Exclude>Old#sign</Exclude>";
    String ofJdk = "<Exclude>java.util.zip.Adler32</Exclude>";
    app.partition("Vault", pattern, member, ofJdk);
    assertThat(app.same("other")).isEqualTo("plain\n");
    assertThat(app.partitioned("dump").err()).contains(pattern, "[GEN647]");
    assertThat(app.partitioned("old").err()).contains(member, "[GEN647]");
    assertThat(app.partitioned("zip").err()).contains(ofJdk, "[GEN647]");
    assertThat(
            Outcome.ofGenet(
                    List.of("verify", app.output.toString(), "--against", app.classes.toString()))
                .succeeded())
        .contains("replaced by a trap: Older#sign()");
    assertThat(Outcome.ofGenet(List.of("inspect", app.output.toString())).succeeded())
        .contains("Exclude: Old#sign, debug.*, java.util.zip.Adler32");
  }

  @Test
  void ruleThatTheReportOffersRemovesAboutWhatItSays() throws Exception {
    Report whole = app.partition("Vault", App.UNTRACKED).report();
    Report.HeavyCall heaviest = whole.heavyCalls().get(0);
    assertThat(heaviest.rule()).isEqualTo("<Exclude>java.util.regex.Pattern#matches</Exclude>");
    assertThat(heaviest.place()).isEqualTo("Main.java:12");
    Report cut = app.partition("Vault", App.UNTRACKED, heaviest.rule()).report();
    assertThat(whole.allTold().methodsAfter() - cut.allTold().methodsAfter())
        .isBetween(heaviest.methods() * 2 / 3, heaviest.methods() * 3 / 2);
    assertThat(app.same("dump")).isEqualTo("dump\n");
  }

  @Test
  void whatTheJvmNeedsCannotBeLeftOut() throws Exception {
    app.configure("Vault", "<Exclude>java.lang.Thread</Exclude>");
    assertThat(app.tryPartition().refused())
        .contains("<Exclude>java.lang.Thread</Exclude>", "[GEN119]");
  }
}
