package dev.genet.acceptance.servlet;

import org.junit.jupiter.api.Test;

class Tomcat11IT extends ServletChecks {
  Tomcat11IT() {
    super(11, "jakarta");
  }

  @Test
  void twentyRedeploysLeakNoProcessThreadOrClassLoader() throws Exception {
    redeployAndFindNoLeak(20);
  }
}
