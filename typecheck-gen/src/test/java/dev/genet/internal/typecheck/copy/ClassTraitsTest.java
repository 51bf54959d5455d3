package dev.genet.internal.typecheck.copy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.wire.Traits;
import dev.genet.internal.wire.Traits.Role;
import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClassTraitsTest {
  private static final Program PROGRAM =
      Programs.of(
          """
          class Fixed { private final int[] cells = new int[1]; int first() { return cells[0]; } }
          class Leaks { private final int[] cells = new int[1]; int[] cells() { return cells; } }
          class Lazy {
            private int hash = -1;
            private final Object part = null;
            public int hashCode() { if (hash == -1) hash = part.hashCode(); return hash; }
          }
          class Eager {
            final int hash;
            final Object part;
            Eager(Object part) { this.part = part; hash = part.hashCode(); }
            public int hashCode() { return hash; }
          }
          class Table {
            Object[] keys = new Object[8];
            int size;
            void add(Object key) { keys[key.hashCode() & 7] = key; size++; }
            boolean remove(Object key) { size--; return key.equals(keys[key.hashCode() & 7]); }
          }
          class Only implements java.io.Serializable {
            static final Only ONE = new Only();
            int uses;
            Object readResolve() { return ONE; }
          }
          class Counts { static int count; static void quiet() { Math.abs(1); } static void loud() { count++; } }
          """);

  private final ClassTraits traits = new ClassTraits(PROGRAM);

  @Test
  void anArrayThatIsHandedOutMakesItsHolderMutable() {
    assertThat(of("Fixed").has(Traits.IMMUTABLE)).isTrue();
    assertThat(of("Leaks").has(Traits.IMMUTABLE)).isFalse();
  }

  @Test
  void aRememberedHashIsNoChangeAndHasItsUnsetValue() {
    Traits lazy = of("Lazy");

    assertThat(lazy.has(Traits.IMMUTABLE)).isTrue();
    assertThat(lazy.fields(Role.MEMO)).containsExactly(0);
    assertThat(lazy.fields(Role.MEMO_UNSET)).containsExactly(-1);
    assertThat(lazy.fields(Role.HASHED)).containsExactly(1);
  }

  @Test
  void aStoredHashIsRenewedByTheConstructor() {
    Traits eager = of("Eager");

    assertThat(eager.fields(Role.HASH)).containsExactly(0);
    assertThat(eager.fields(Role.INGREDIENT)).containsExactly(1);
    assertThat(eager.recipe).isEqualTo("<init>(Ljava/lang/Object;)V");
    assertThat(traits.methodsToKeep(List.of(PROGRAM.get("Eager"))))
        .map(MethodInfo::signature)
        .containsExactly(eager.recipe);
  }

  @Test
  void aClassThatIndexesByHashIsATable() {
    Traits table = of("Table");

    assertThat(table.has(Traits.TABLE)).isTrue();
    assertThat(table.fields(Role.SLOTS)).containsExactly(0);
    assertThat(table.fields(Role.SIZE)).containsExactly(1);
    assertThat(of("Eager").has(Traits.TABLE)).isFalse();
  }

  @Test
  void onlyAnImmutableOrResolvingClassCanBeAConstant() {
    assertThat(
            Stream.of("Fixed", "Leaks", "Table", "Only")
                .filter(name -> traits.mayBeConstant(PROGRAM.get(name))))
        .containsExactly("Fixed", "Only");
  }

  @Test
  void writingAStaticIsASideEffect() {
    assertThat(
            PROGRAM.get("Counts").methods().stream()
                .filter(MethodInfo::isStatic)
                .filter(method -> SideEffects.areAbsent(PROGRAM, method)))
        .map(MethodInfo::name)
        .containsExactly("quiet");
  }

  private Traits of(String name) {
    return Objects.requireNonNull(traits.of(List.of(PROGRAM.get(name))).get(name));
  }
}
