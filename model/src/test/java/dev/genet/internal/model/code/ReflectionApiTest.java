package dev.genet.internal.model.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.code.ReflectionApi.Kind;
import dev.genet.internal.model.code.ReflectionApi.Trait;
import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

class ReflectionApiTest {
  private static final Program PROGRAM =
      Programs.of(
          """
          class Loader extends ClassLoader {
            Object loadClass(int other) { return null; }
            Object inherits() throws Exception { return loadClass("a"); }
            Object overloads() { return loadClass(1); }
            Object refers() { return (java.util.function.Function<String, ?>) this::getResource; }
            Object inModule() { return Class.forName(null, "a"); }
          }
          """);

  @Test
  void everyRowNamesMethodsOfTheJdkWithFittingOperands() {
    for (ReflectionApi api : ReflectionApi.all()) {
      if (api.owner().endsWith("*")) {
        String prefix = api.owner().replace("*", "");
        assertThat(Programs.JDK.classNames().anyMatch(name -> name.startsWith(prefix)))
            .as("%s", api)
            .isTrue();
        continue;
      }
      List<MethodInfo> methods =
          PROGRAM.get(api.owner()).lineage().stream()
              .flatMap(type -> type.methods().stream())
              .filter(method -> !method.has(Opcodes.ACC_PRIVATE))
              .filter(
                  method -> !method.isConstructor() || method.owner().name().equals(api.owner()))
              .filter(method -> api.method().equals("*") || api.equals(rowOf(api.owner(), method)))
              .toList();
      assertThat(methods).as("%s", api).isNotEmpty();
      for (MethodInfo method : methods) {
        int operands = Type.getArgumentCount(method.descriptor()) + (method.isStatic() ? 0 : 1);
        assertThat(Math.max(api.holder(), api.name())).as("%s", method).isLessThan(operands);
      }
    }
  }

  @Test
  void aCallIsKnownThroughASubclassButNotByItsNameAlone() {
    assertThat(calledBy("inherits")).map(ReflectionApi::kind).containsExactly(Kind.CLASS);
    assertThat(calledBy("overloads")).isEmpty();
    assertThat(calledBy("refers")).map(ReflectionApi::kind).containsExactly(Kind.RESOURCE);
  }

  @Test
  void anOverloadHasItsOwnOperands() {
    assertThat(calledBy("inModule")).map(ReflectionApi::name).containsExactly(1);
  }

  @Test
  void aTraitHoldsForAMethodAClassOrAPackage() {
    assertThat(ReflectionApi.has(Trait.CALLS_UNNAMED, "java/lang/reflect/Method", "invoke"))
        .isTrue();
    assertThat(ReflectionApi.has(Trait.CALLS_UNNAMED, "java/lang/reflect/Method", "getName"))
        .isFalse();
    assertThat(ReflectionApi.has(Trait.CALLS_UNNAMED, "java/rmi/server/Any", "any")).isTrue();
    assertThat(ReflectionApi.has(Trait.CALLS_UNNAMED, "java/lang/invoke/MethodHandles", "lookup"))
        .isFalse();
    assertThat(ReflectionApi.has(Trait.TOUCHES_UNNAMED, "java/util/ServiceLoader", "load"))
        .isTrue();
  }

  private static @Nullable ReflectionApi rowOf(String owner, MethodInfo method) {
    return ReflectionApi.of(owner, method.name(), method.descriptor());
  }

  private static List<ReflectionApi> calledBy(String name) {
    MethodInfo method = (MethodInfo) PROGRAM.get("Loader").membersNamed(name).get(0);
    return method.instructions(AbstractInsnNode.class).stream()
        .map(PROGRAM::reflectionAt)
        .filter(Objects::nonNull)
        .toList();
  }
}
