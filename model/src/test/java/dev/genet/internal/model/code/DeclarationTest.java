package dev.genet.internal.model.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DeclarationTest {
  private static final Program PROGRAM =
      Programs.of(
          """
          import java.util.*;
          class Base<K, V, X extends Exception> {
            class Inner<U> {}
            Base<String, K, X>.Inner<V[]> inner;
            Map<? super K, ? extends V> both(List<?> any, K[] keys) throws X { return null; }
            <K extends Comparable<K>> K hides(V value) { return null; }
            class Member { Member(List<String> names) {} }
          }
          class Middle<T> extends Base<List<T>, T, java.io.IOException> {}
          class Leaf extends Middle<Long> {}
          class Raw extends Middle {}
          """);

  @Test
  void everyMethodOfTheCollectionsIsWrittenBackAsItWasRead() {
    List<String> signatures =
        Programs.JDK
            .classNames()
            .filter(name -> name.startsWith("java/util/"))
            .flatMap(name -> PROGRAM.get(name).methods().stream())
            .map(method -> method.node().signature)
            .filter(Objects::nonNull)
            .toList();

    assertThat(signatures).hasSizeGreaterThan(3_000);
    for (String signature : signatures) {
      assertThat(Objects.requireNonNull(Declaration.parse(signature)).toMethodSignature())
          .isEqualTo(signature);
    }
  }

  @Test
  void aSubclassFillsInTheVariablesOfAllItsSupertypes() {
    assertThat(inherited("Leaf", "both"))
        .isEqualTo(
            "(Ljava/util/List<*>;[Ljava/util/List<Ljava/lang/Long;>;)"
                + "Ljava/util/Map<-Ljava/util/List<Ljava/lang/Long;>;+Ljava/lang/Long;>;"
                + "^Ljava/io/IOException;");
  }

  @Test
  void aMethodsOwnVariableStaysAndARawSupertypeGivesObject() {
    assertThat(inherited("Raw", "hides"))
        .isEqualTo("<K::Ljava/lang/Comparable<TK;>;>(Ljava/lang/Object;)TK;");
  }

  @Test
  void anInnerClassKeepsTheArgumentsOfItsOuterOne() {
    FieldInfo field = (FieldInfo) PROGRAM.get("Base").membersNamed("inner").get(0);
    Generic type = Declaration.of(field).result();

    assertThat(type.erasure()).isEqualTo(field.type());
    assertThat(type.signature()).isEqualTo(field.node().signature);
    assertThat(Declaration.classNamesIn(field.node().signature))
        .containsExactly("Base", "java/lang/String", "Base$Inner");
  }

  @Test
  void theErasureStandsInWhereTheCompilerAddedAParameter() {
    MethodInfo constructor = (MethodInfo) PROGRAM.get("Base$Member").membersNamed("<init>").get(0);

    assertThat(Declaration.of(constructor).types())
        .map(Generic::signature)
        .containsExactly("LBase;", "Ljava/util/List;", "V");
  }

  @Test
  void aMalformedSignatureCountsAsNone() {
    for (String malformed : List.of("", "Lunfinished", "<T", "(I", "La<;", "Q")) {
      assertThat(Declaration.parse(malformed)).as(malformed).isNull();
      assertThat(Declaration.classNamesIn(malformed)).isEmpty();
    }
  }

  private static @Nullable String inherited(String subclass, String method) {
    return InheritedSignature.of(
        PROGRAM.get(subclass), (MethodInfo) PROGRAM.get("Base").membersNamed(method).get(0));
  }
}
