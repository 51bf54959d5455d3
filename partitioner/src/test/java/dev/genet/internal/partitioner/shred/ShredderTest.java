package dev.genet.internal.partitioner.shred;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.enclave.Reflection;
import dev.genet.internal.enclave.Shredded;
import dev.genet.kit.InMemoryLoader;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import dev.genet.kit.program.Programs;
import java.io.ObjectStreamClass;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Shreds by a plan and a program that was loaded anew, so nothing of the analysis can help. */
class ShredderTest {
  private static final Project PROJECT =
      Project.of(
          """
          class Base { public String greet() { return "only a Base says this"; } }
          class Polite extends Base { public String greet() { return "good day"; } }
          class Token implements java.io.Serializable { int value; void unused() {} }
          class Vault {
            static String spare = "";
            int unread;
            static class Unused {}
            static String greet() { Base base = new Polite(); return base.greet(); }
            static void find(String name) throws Exception { Token.class.getField(name); }
            static void store() throws Exception {
              new java.io.ObjectOutputStream(System.out).writeObject(new Token());
            }
            static String hidden() { return "a constant of removed code"; }
          }
          class Main {
            public static void main(String[] args) throws Exception {
              Vault.greet();
              Vault.find(args[0]);
              Vault.store();
            }
          }
          """);
  private static final Map<String, byte[]> SHREDDED =
      Shredder.shred(Plans.of(PROJECT, "Vault"), Programs.of(PROJECT));

  @Test
  void leavesOutWhatIsNotKeptWithItsConstants() throws ClassNotFoundException {
    Class<?> vault = new InMemoryLoader(SHREDDED).loadClass("Vault");

    assertThat(SHREDDED).containsOnlyKeys("Base", "Polite", "Token", "Vault");
    assertThat(vault.getDeclaredMethods())
        .extracting(Method::getName)
        .containsExactlyInAnyOrder("greet", "find", "store");
    assertThat(vault.getDeclaredFields()).extracting(Field::getName).containsExactly("spare");
    assertThat(vault.getDeclaredClasses()).isEmpty();
    assertThat(textOf("Vault")).doesNotContain("a constant of removed code");
  }

  @Test
  void keptCodeRuns() throws ReflectiveOperationException {
    Method greet = new InMemoryLoader(SHREDDED).loadClass("Vault").getDeclaredMethod("greet");
    greet.setAccessible(true);

    assertThat(greet.invoke(null)).isEqualTo("good day");
  }

  @Test
  void aMethodThatIsOnlyDeclaredHasATrapWithItsRule() {
    assertThat(textOf("Base")).doesNotContain("only a Base says this");
    assertThat(codeOf("Base", "greet"))
        .satisfiesExactly(
            rule -> assertThat(rule).extracting("cst").isEqualTo("Base"),
            trap ->
                assertThat(trap)
                    .extracting("owner")
                    .isEqualTo(Type.getInternalName(Shredded.class)),
            end -> assertThat(end.getOpcode()).isEqualTo(Opcodes.ATHROW));
  }

  @Test
  void lookupsGoPastTheGuard() {
    assertThat(codeOf("Vault", "find"))
        .filteredOn(MethodInsnNode.class::isInstance)
        .extracting("owner")
        .containsExactly(Type.getInternalName(Reflection.class));
  }

  @Test
  void aSerializableClassKeepsItsVersion() throws ClassNotFoundException {
    Class<?> original =
        new InMemoryLoader(Map.of("Token", Programs.of(PROJECT).bytesOf("Token")))
            .loadClass("Token");
    Class<?> shredded = new InMemoryLoader(SHREDDED).loadClass("Token");

    assertThat(shredded.getDeclaredMethods()).isEmpty();
    assertThat(ObjectStreamClass.lookup(shredded).getSerialVersionUID())
        .isEqualTo(ObjectStreamClass.lookup(original).getSerialVersionUID());
  }

  private static List<AbstractInsnNode> codeOf(String type, String name) {
    ClassNode node = new ClassNode();
    new ClassReader(Objects.requireNonNull(SHREDDED.get(type))).accept(node, 0);
    return node.methods.stream()
        .filter(method -> method.name.equals(name))
        .flatMap(method -> Stream.of(method.instructions.toArray()))
        .toList();
  }

  private static String textOf(String name) {
    return new String(Objects.requireNonNull(SHREDDED.get(name)), ISO_8859_1);
  }
}
