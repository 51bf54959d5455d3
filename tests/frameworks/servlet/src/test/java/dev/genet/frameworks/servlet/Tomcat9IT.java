package dev.genet.frameworks.servlet;

import dev.genet.kit.Slow;
import org.junit.jupiter.api.Test;

@Slow
class Tomcat9IT extends ServletChecks {
  Tomcat9IT() {
    super(9, "javax");
  }

  @Test
  void redeploysLeakNoProcessThreadOrClassLoader() throws Exception {
    redeployAndFindNoLeak(2);
  }
}
