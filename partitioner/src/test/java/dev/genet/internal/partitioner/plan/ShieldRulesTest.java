package dev.genet.internal.partitioner.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import org.junit.jupiter.api.Test;

/** What a shield must look like, and what it closes. */
class ShieldRulesTest {
  private static final String SHIELD = "<ShieldClass>GrepShield</ShieldClass>";

  private static Project withShield(String body) {
    return Project.of(
        """
        public class Main {
          public static void main(String[] a) throws Exception {
            Mapper<byte[]> grep = new Grep("id=");
            grep.map(new byte[0]);
            grep.getClass().getMethod(a[0]).invoke(grep);
          }
        }
        """,
        "public abstract class Mapper<T> { Object last; abstract T map(T input); public Object last() { return last; } }",
        "public class Grep extends Mapper<byte[]> { Grep(String prefix) {} byte[] map(byte[] line) { last = line; return line; } }",
        "class GrepShield extends Grep { " + body + " }");
  }

  @Test
  void patternDoesNotOpenAShield() {
    Project project =
        withShield(
            "GrepShield(String prefix) { super(prefix); } byte[] map(byte[] line) { return null; }");
    Plan plan = Plans.of(project, "Grep", SHIELD, "<Include>*</Include>");
    assertThat(plan.boundary().entryMethods())
        .map(Object::toString)
        .contains("Grep#map(java.lang.Object)")
        .doesNotContain("Grep#last()");
    assertThat(plan.host().proxies().get("Grep").closed())
        .map(Object::toString)
        .contains("Grep#last()");
  }

  @Test
  void shieldThatDoesNotFitIsRefused() {
    Project project = withShield("GrepShield() { super(\"\"); }");
    assertThat(Plans.refusal(project, "Grep", "<ShieldClass>Main</ShieldClass>"))
        .contains("Main cannot be a shield");
    assertThat(Plans.refusal(project, "Grep", SHIELD))
        .contains(
            "has no constructor like Grep#<init>(java.lang.String)",
            "Main.java:",
            "which its shield does not override");
  }
}
