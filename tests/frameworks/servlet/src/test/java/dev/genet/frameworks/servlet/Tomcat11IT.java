package dev.genet.frameworks.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import java.nio.file.Path;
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
  void twentyRedeploysLeakNoProcessThreadOrClassLoader() throws Exception {
    redeployAndFindNoLeak(20);
  }
}
