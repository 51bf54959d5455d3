package dev.genet.internal.partitioner.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DefaultUsesTest {
  private static final Project PROJECT =
      Project.of(
          "public class Main { public static void main(String[] a) { \"\".getBytes(); new Vault().run(); } }",
          """
          import java.io.*; import java.time.*; import java.util.*;
          public class Vault {
            void run() { money(); lower(); today(); reader(); check(); explicit(); }
            void money() { String.format("%,.2f", 1.0); }
            void lower() { Optional.of("").map(String::toLowerCase); }
            void today() { LocalDate.now(); }
            void reader() { new InputStreamReader(InputStream.nullInputStream()); }
            void check() { assert hashCode() != 0; }
            void explicit() {
              String.format("%s %02x", "", 1); String.format(Locale.ROOT, "%d", 1); Instant.now();
              LocalDate.now(ZoneOffset.UTC); "".getBytes(java.nio.charset.StandardCharsets.UTF_8);
              new PrintWriter(new StringWriter()); new Date(0).getTime(); } }""");

  @Test
  void listsTheEnclavesMethodsThatUseADefault() {
    Plan plan = Plans.of(PROJECT, "Vault");
    assertThat(plan.jdk().defaultUses())
        .isEqualTo(
            Map.of(
                "locale", List.of("Vault#lower()", "Vault#money()"),
                "zone", List.of("Vault#today()"),
                "charset", List.of("Vault#reader()"),
                "assertions", List.of("Vault#check()")));
    assertThat(plan.toString()).contains("uses-default zone\n  Vault#today()\n");
    assertThat(plan.warnings()).isEmpty();
  }

  @Test
  void leavesOutWhatIsPinnedOrFollowed() {
    Plan plan =
        Plans.of(
            PROJECT,
            "Vault",
            "<Jvm locale='en' assertions='false'/>",
            "<Setting>user.timezone</Setting>");
    assertThat(plan.jdk().defaultUses()).containsOnlyKeys("charset");
  }

  @Test
  void assertionsAreTrueOrFalse() {
    assertThat(Plans.refusal(PROJECT, "Vault", "<Jvm assertions='on'/>")).contains("[GEN104]");
  }
}
