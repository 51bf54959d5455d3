package dev.genet.acceptance.servlet;

import org.junit.jupiter.api.Test;

class Tomcat9IT extends ServletChecks {
  Tomcat9IT() {
    super(9, "javax");
  }

  @Test
  void redeploysLeakNoProcessThreadOrClassLoader() throws Exception {
    redeployAndFindNoLeak(2);
  }
}
