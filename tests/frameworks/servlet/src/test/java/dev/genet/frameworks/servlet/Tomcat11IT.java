package dev.genet.frameworks.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class Tomcat11IT extends ServletChecks {
  Tomcat11IT() {
    super(11, "jakarta");
  }

  @Test
  void neitherAMessageNorWhatFollowsAMissGetsOut(@TempDir Path other) throws Exception {
    String config =
        """
        <Enclave>
          <EntryClass>com.example.web.Quoting</EntryClass>
          <Shields withholdMessages="true"/>
        </Enclave>
        """;
    tomcat.manage("deploy?path=/discreet&war=file:" + partition(other, config));
    try {
      assertThat(tomcat.get("/discreet/quote/log").text()).isEqualTo("logged");
      tomcat.awaitLog("What the enclave prints is withheld");
      for (String path : List.of("throw", "wrap?a=%1z", "name")) {
        assertThat(tomcat.get("/discreet/quote/" + path).text())
            .as(path)
            .contains("Exception")
            .doesNotContain("hunter2");
      }
      assertThat(tomcat.log()).contains("(withheld)").doesNotContain("hunter2");

      String rule = "<Include>java.awt.Color</Include>";
      assertThat(tomcat.get("/discreet/quote/miss?class=java.awt.Color").text())
          .contains(rule)
          .doesNotContain("fell back");
      assertThat(tomcat.get("/discreet/quote/log").text()).contains(rule, "did not run at all");
    } finally {
      tomcat.manage("undeploy?path=/discreet");
    }
  }

  @Test
  void aSmallRequestCrossesOnceWithWhatItsServletAsksFor() throws IOException {
    List<String> answers = new ArrayList<>();
    for (String body : List.of("dull", "curious", "curious")) {
      Request request =
          Request.of("POST", "/genet/crossings")
              .with("X-Question: why")
              .withBody("text/plain", body, UTF_8);
      answers.addAll(tomcat.send(request).text().lines().toList());
    }
    assertThat(answers)
        .containsExactly(
            "indifferent",
            "[dull, last] []",
            "why",
            "[curious, last] [callback, headers]",
            "why",
            "[curious, last] [headers]");
  }

  @Test
  void twentyRedeploysLeakNoProcessThreadOrClassLoader() throws Exception {
    redeployAndFindNoLeak(20);
  }
}
