package dev.genet.internal.typecheck.generic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Program;
import dev.genet.kit.program.Programs;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Type;

class HierarchyTest {
  private static final Program PROGRAM =
      Programs.of(
          """
          import java.util.*;
          class Swapped<V, K> extends HashMap<K, V> {}
          class Names extends ArrayList<String> {}
          """);

  private final Hierarchy hierarchy = new Hierarchy(PROGRAM);

  @ParameterizedTest
  @CsvSource({
    "[LNames;, [Ljava/util/List;, true",
    "[[I, [Ljava/lang/Cloneable;, true",
    "[I, [Ljava/lang/Object;, false",
    "[I, [J, false",
    "LNames;, Ljava/util/Map;, false",
    "LAbsent;, LAbsent;, true"
  })
  void subtypingIsTheJvms(String type, String parent, boolean expected) {
    assertThat(hierarchy.isSubtype(Type.getType(type), Type.getType(parent))).isEqualTo(expected);
  }

  @Test
  void aClassGetsItsVariablesFromWhereItStands() {
    assertThat(hierarchy.infer(PROGRAM.get("Swapped"), type("Ljava/util/Map<LNames;[I>;")))
        .isEqualTo(Map.of("K", type("LNames;"), "V", type("[I")));
  }

  @Test
  void itsOwnArgumentsCanRuleAClassOut() {
    ClassInfo names = PROGRAM.get("Names");

    assertThat(hierarchy.infer(names, type("Ljava/util/List<Ljava/lang/Long;>;"))).isNull();
    assertThat(hierarchy.infer(names, type("Ljava/util/List<Ljava/lang/CharSequence;>;")))
        .isEmpty();
    assertThat(hierarchy.inherit(names, Map.of(), PROGRAM.get("java/lang/Iterable")))
        .isEqualTo(Map.of("T", type("Ljava/lang/String;")));
  }

  @Test
  void aResolvedTypeIsNeverLessThanItsErasure() {
    Type number = Type.getType(Number.class);

    assertThat(hierarchy.resolve(type("TT;"), Map.of(), number)).isEqualTo(Generic.of(number));
    assertThat(hierarchy.resolve(type("TT;"), Map.of("T", type("Ljava/lang/Long;")), number))
        .isEqualTo(type("Ljava/lang/Long;"));
  }

  private static Generic type(String signature) {
    return Objects.requireNonNull(Declaration.parse(signature)).result();
  }
}
