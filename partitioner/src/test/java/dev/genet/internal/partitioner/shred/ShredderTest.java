package dev.genet.internal.partitioner.shred;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.enclave.Reflection;
import dev.genet.kit.InMemoryLoader;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import dev.genet.kit.program.Programs;
import java.io.ObjectStreamClass;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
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
      Shredder.shred(Plans.of(PROJECT, "Vault").enclave(), Programs.of(PROJECT));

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
    assertThat(
            open(new InMemoryLoader(SHREDDED).loadClass("Vault").getDeclaredMethod("greet"))
                .invoke(null))
        .isEqualTo("good day");
  }

  @Test
  void aMethodThatIsOnlyDeclaredThrowsWithItsRule() throws ReflectiveOperationException {
    Class<?> base = new InMemoryLoader(SHREDDED).loadClass("Base");
    Object unforeseen = open(base.getDeclaredConstructor()).newInstance();

    assertThat(textOf("Base")).doesNotContain("only a Base says this");
    assertThatThrownBy(() -> open(base.getDeclaredMethod("greet")).invoke(unforeseen))
        .cause()
        .hasMessageContaining("<Include>Base</Include>");
  }

  @Test
  void lookupsGoPastTheGuard() {
    ClassNode vault = new ClassNode();
    new ClassReader(Objects.requireNonNull(SHREDDED.get("Vault"))).accept(vault, 0);

    assertThat(vault.methods.stream().flatMap(method -> Stream.of(method.instructions.toArray())))
        .filteredOn(call -> call instanceof MethodInsnNode named && named.name.equals("getField"))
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

  private static String textOf(String name) {
    return new String(Objects.requireNonNull(SHREDDED.get(name)), ISO_8859_1);
  }

  private static <T extends AccessibleObject> T open(T member) {
    member.setAccessible(true);
    return member;
  }
}
