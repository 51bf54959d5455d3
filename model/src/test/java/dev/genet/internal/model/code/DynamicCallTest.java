package dev.genet.internal.model.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.program.Programs;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

class DynamicCallTest {
  private static final ClassInfo SITES =
      Programs.of(
              """
              import java.util.function.*;
              record Sites(int size) {
                interface Marker {}
                interface Wide<T> { Object apply(T value); }
                interface Narrow { String apply(String value); }
                interface Both extends Wide<String>, Narrow {}
                static Object captures(String text) { return (Supplier<Integer>) text::length; }
                static Object constructs() { return (Supplier<Object> & Marker) Object::new; }
                static Object bridges() { return (Both) value -> value; }
                static Object joins(String a, int b) { return a + "\\1" + b + "."; }
              }
              """)
          .get("Sites");

  @Test
  void aBoundReferenceCapturesItsReceiver() {
    Lambda lambda = (Lambda) callIn("captures");

    assertThat(lambda.body().getName()).isEqualTo("length");
    assertThat(lambda.operandCount()).isOne();
    assertThat(lambda.dispatches()).isTrue();
    assertThat(lambda.constructs() || lambda.hasStaticBody()).isFalse();
    assertThat(lambda.methodName()).isEqualTo("get");
    assertThat(lambda.methodDescriptors()).containsExactly("()Ljava/lang/Object;");
    assertThat(lambda.instantiatedType()).hasToString("()Ljava/lang/Integer;");
    assertThat(Site.targetOf(lambda.instruction)).isEqualTo(lambda.body());
    assertThat(lambda.isSerializable()).isFalse();
  }

  @Test
  void markersAndBridgesAreListed() {
    Lambda marked = (Lambda) callIn("constructs");

    assertThat(marked.constructs()).isTrue();
    assertThat(marked.interfaces())
        .map(Type::getInternalName)
        .containsExactlyInAnyOrder("java/util/function/Supplier", "Sites$Marker");
    assertThat(((Lambda) callIn("bridges")).methodDescriptors())
        .containsExactlyInAnyOrder(
            "(Ljava/lang/String;)Ljava/lang/String;", "(Ljava/lang/Object;)Ljava/lang/Object;");
  }

  @Test
  void aLiteralThatLooksLikeTheRecipeIsKeptApart() {
    assertThat(((Concatenation) callIn("joins")).literals()).containsExactly("", "\1", ".");
  }

  @Test
  void aRecordsMethodsAreNeitherLambdaNorConcatenation() {
    DynamicCall call = callIn("hashCode");

    assertThat(call).isExactlyInstanceOf(DynamicCall.class);
    assertThat(call.isHashCode() && call.isLinkedByJdk()).isTrue();
    assertThat(call.handles()).map(Handle::getName).containsExactly("size");
    assertThat(call.constants().get(0)).isEqualTo(call.instruction.bsm);
  }

  private static DynamicCall callIn(String name) {
    MethodInfo method = (MethodInfo) SITES.membersNamed(name).get(0);
    return Objects.requireNonNull(
        DynamicCall.at(method.instructions(InvokeDynamicInsnNode.class).get(0)));
  }
}
