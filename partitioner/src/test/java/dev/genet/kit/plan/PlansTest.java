package dev.genet.kit.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import org.junit.jupiter.api.Test;

class PlansTest {
  private final Project project =
      Project.of(
          "public class Main { public static void main(String[] a) { new Vault().open(); } }",
          "class Vault { void open() { turn(); } void turn() {} void spare() {} }");

  @Test
  void saysWhatIsKeptAndWhy() {
    Plan plan = Plans.of(project, "Vault");
    assertThat(Plans.live(plan)).contains("Vault#turn()");
    assertThat(Plans.kept(plan)).contains("Vault").doesNotContain("Vault#spare()", "Main");
    assertThat(Plans.why(plan, "Vault#turn()")).contains("called <- Vault#open()");
    assertThat(Plans.warnings(plan)).isEmpty();
  }

  @Test
  void refusalRequiresOne() {
    assertThat(Plans.refusal(project, "Valt")).contains("error: ", "genet.xml:2", "Vault");
    assertThatThrownBy(() -> Plans.refusal(project, "Vault")).isInstanceOf(AssertionError.class);
  }
}
