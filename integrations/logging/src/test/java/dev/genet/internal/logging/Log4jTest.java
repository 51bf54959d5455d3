package dev.genet.internal.logging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Log4jTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "log4j.properties | log4j.appender.out=Appender",
        "log4j.properties | '# log4j.appender.out=Unnamed\n \tlog4j.appender.out : Appender'",
        "log4j.xml | <appender name=\"Unnamed\" class = \"Appender\"/>"
      })
  void whatAPackedConfigurationNamesIsKeptAsABean(String file, String text) {
    Project project =
        Project.of(
                "public class Main { public static void main(String[] a) { new Vault(); } }",
                "public class Vault {}",
                "public class Unnamed {}",
                """
                public class Appender {
                  public Appender() {}
                  public Appender(int level) {}
                  public void setLevel(int level) {}
                  void hidden() {}
                }""")
            .file(file, text.getBytes(UTF_8));
    assertThat(Plans.live(Plans.of(project, "Vault", "<Resource>" + file + "</Resource>")))
        .contains("Appender#<init>()", "Appender#setLevel(int)")
        .doesNotContain("Appender#<init>(int)", "Appender#hidden()", "Unnamed#<init>()");
    assertThat(Plans.kept(Plans.of(project, "Vault"))).doesNotContain("Appender");
  }
}
