import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class PlainTest {
  @Test
  void runsInTheHost() {
    assertEquals("[7] in the host on 25", new Vault().describe(List.of(7)));
  }
}
