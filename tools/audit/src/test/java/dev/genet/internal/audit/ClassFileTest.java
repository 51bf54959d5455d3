package dev.genet.internal.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ClassFileTest {
  private static final String OUTER = "dev/genet/internal/audit/ClassFileTest";
  private static final String NESTED = OUTER + "$Nested";

  static class Nested {}

  @Test
  void nestedClassTakesItsOwnNewNameInAnyOrder() throws IOException {
    Map<String, String> renamed = Map.of(OUTER, "a/Outer", NESTED, "b/Inner");
    for (List<String> order : List.of(List.of(OUTER, NESTED), List.of(NESTED, OUTER))) {
      Map<String, String> parts = new LinkedHashMap<>();
      order.forEach(name -> parts.put(name, renamed.get(name)));
      try (InputStream in = Nested.class.getResourceAsStream("/" + NESTED + ".class")) {
        assertThat(
                ClassFile.parseRenamed(in.readAllBytes(), parts, UnaryOperator.identity()).name())
            .isEqualTo("b.Inner");
      }
    }
  }
}
