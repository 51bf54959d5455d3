import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class PartitionedTest {
  @Test
  void runsInTheEnclave() {
    assertEquals("[7] in the enclave on 25", new Vault().describe(List.of(7)));
  }
}
