package dev.genet.internal.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.config.Application;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.HostSide;
import dev.genet.internal.model.plan.Operation;
import dev.genet.kit.InMemoryLoader;
import dev.genet.kit.Project;
import dev.genet.kit.program.Programs;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

class ProxiesTest {
  private static final Project PROJECT =
      Project.of(
          """
          class Account { int balance; final int balance() { return balance; } }
          class Vault extends Account {
            static final String NAME = "vault";
            private static final String SALT = "a private constant";
            private byte[] key;
            @Deprecated synchronized java.util.List<String> open(long pin) throws java.io.IOException {
              return java.util.List.of("a constant of the code");
            }
            static void wipe() {}
            private void rotate() {}
          }
          class Safe extends Vault {}
          class Stream extends java.io.FilterInputStream { Stream() { super(null); } }
          class Main { public static void main(String[] args) {} }
          """);

  /** All members are offered but {@code wipe}. */
  private record Build(HostSide host, List<Operation> offered, Map<String, byte[]> files) {
    static Build of(String... entryClasses) {
      Diagnostics diagnostics = new Diagnostics();
      Application application =
          Application.read(PROJECT.configure(entryClasses), Programs.of(PROJECT), diagnostics);
      Configuration configuration = application.configuration();
      Map<Boolean, List<BoundaryMethod>> isClosed =
          configuration.entryClasses().stream()
              .flatMap(entry -> Surface.of(entry, configuration.frameworks()).stream())
              .collect(Collectors.partitioningBy(member -> member.method().name().equals("wipe")));
      HostSide host =
          HostPlanner.plan(
              application.program(),
              configuration,
              isClosed.getOrDefault(true, List.of()),
              false,
              diagnostics);
      diagnostics.failIfAnyError();
      List<Operation> offered = Operation.ofAll(isClosed.getOrDefault(false, List.of()));
      return new Build(host, offered, Proxies.generate(host, offered, Programs.of(PROJECT)));
    }

    byte[] file(String name) {
      return Objects.requireNonNull(files.get(name));
    }

    List<String> callsIn(String type, String method) {
      return codeOf(type, method)
          .filter(MethodInsnNode.class::isInstance)
          .map(call -> ((MethodInsnNode) call).name)
          .toList();
    }

    Stream<AbstractInsnNode> codeOf(String type, String method) {
      ClassNode node = new ClassNode();
      new ClassReader(file(type)).accept(node, 0);
      return node.methods.stream()
          .filter(candidate -> candidate.name.equals(method))
          .flatMap(found -> Stream.of(found.instructions.toArray()));
    }
  }

  private static final Build VAULT = Build.of("Vault");

  @Test
  void theSurfaceHasInheritedMembersButNoPrivateOnes() {
    assertThat(VAULT.offered())
        .map(Object::toString)
        .containsExactly("Vault#<init>()", "Vault#open(long)", "Vault#balance()");
  }

  @Test
  void aProxyHasNoneOfTheClasssCodeOrState() {
    assertThat(new String(VAULT.file("Vault"), ISO_8859_1))
        .contains("NAME")
        .doesNotContain("a constant of the code", "a private constant", "key", "rotate");
  }

  @Test
  void reflectionSeesTheOriginalDeclarations() throws ReflectiveOperationException {
    Method open =
        new InMemoryLoader(VAULT.files()).loadClass("Vault").getDeclaredMethod("open", long.class);

    assertThat(open.toGenericString())
        .isEqualTo("java.util.List<java.lang.String> Vault.open(long) throws java.io.IOException");
    assertThat(open.isAnnotationPresent(Deprecated.class)).isTrue();
  }

  @Test
  void aMethodCallsTheGateWithItsNumber() {
    assertThat(VAULT.callsIn("Vault", "balance")).containsExactly("call");
    assertThat(VAULT.codeOf("Vault", "balance").map(AbstractInsnNode::getOpcode))
        .containsSubsequence(Opcodes.GETSTATIC, Opcodes.ICONST_2, Opcodes.INVOKEVIRTUAL);
  }

  @Test
  void aMemberThatIsNotOfferedRefuses() {
    assertThat(VAULT.callsIn("Vault", "wipe")).containsExactly("notOffered");
  }

  @Test
  void aSuperclassKeepsItsCodeButLetsTheProxyOverrideIt() throws ReflectiveOperationException {
    Class<?> account = Class.forName("Account", true, new InMemoryLoader(VAULT.files()));
    Constructor<?> constructor = account.getDeclaredConstructor();
    Method balance = account.getDeclaredMethod("balance");
    AccessibleObject.setAccessible(new AccessibleObject[] {constructor, balance}, true);

    assertThat(VAULT.host().opened()).containsExactly("Account");
    assertThat(Modifier.isFinal(balance.getModifiers())).isFalse();
    assertThat(VAULT.callsIn("Account", "balance")).containsExactly("requireFields");
    assertThat(balance.invoke(constructor.newInstance())).isEqualTo(0);
  }

  @Test
  void onlyAnExtendedProxyGetsASecondConstructor() throws ClassNotFoundException {
    ClassLoader both = new InMemoryLoader(Build.of("Vault", "Safe").files());

    assertThat(both.loadClass("Vault").getDeclaredConstructors()).hasSize(2);
    assertThat(both.loadClass("Safe").getDeclaredConstructors()).hasSize(1);
  }

  @Test
  void aJdkSuperclassNeedsAConstructorWithoutParameters() {
    assertThatThrownBy(() -> Build.of("Stream"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("extends java.io.FilterInputStream, which has no constructor");
  }

  @Test
  void theBuildsNameReplacesItsPlaceholder() {
    assertThat(new String(BuildName.writtenInto(VAULT.file("Vault"), "build-7"), ISO_8859_1))
        .contains("build-7")
        .doesNotContain(BuildName.PLACEHOLDER);
  }
}
