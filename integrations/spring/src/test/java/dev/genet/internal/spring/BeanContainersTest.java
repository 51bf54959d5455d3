package dev.genet.internal.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BeanContainersTest {
  private static final String VAULT =
      "@Bean public class Vault { public void open() {} public void close() {} }";
  private static final String KEEPS_A_COUNTER =
      "@Bean public class Vault { final Counter counter; public Vault(Counter c) { counter = c; } }";

  @Test
  void whatAnAnnotatedMethodOfABeanCallsIsOffered() {
    Plan plan =
        Plans.of(
            project(
                VAULT,
                """
                @Bean public class Controller {
                  @Bean void handle(Vault vault) { vault.open(); }
                }"""),
            "Vault");
    assertThat(plan.boundary().entryMethods()).map(Object::toString).contains("Vault#open()");
  }

  @Test
  void anInjectedServiceThatCanChangeIsRefusedWithItsRemedy() {
    Project project = project(KEEPS_A_COUNTER, "@Bean public class Counter { int count; }");
    assertThat(Plans.refusal(project, "Vault"))
        .contains(
            "keeps the Counter that a framework injects as argument 1",
            "<Include>Vault#&lt;init></Include>");
    assertThat(Plans.live(Plans.of(project, "Vault", "<Include>Vault#&lt;init></Include>")))
        .contains("Vault#<init>(Counter)");
  }

  @Test
  void oneThatCannotChangeIsCopied() {
    Project project =
        project(KEEPS_A_COUNTER, "@Bean public class Counter { final int count = 1; }");
    assertThat(Plans.live(Plans.of(project, "Vault"))).contains("Vault#<init>(Counter)");
  }

  /** Its main class is a container: it makes classes that no constant names. */
  private static Project project(String... beans) {
    return Project.of(
        Stream.concat(
                Stream.of(
                    "import java.lang.annotation.*; @Retention(RetentionPolicy.RUNTIME) public @interface Bean {}",
                    """
                    public class Main {
                      public static void main(String[] names) throws Exception {
                        Class.forName(names[0]).getConstructors()[0].newInstance();
                      }
                    }"""),
                Stream.of(beans))
            .toArray(String[]::new));
  }
}
