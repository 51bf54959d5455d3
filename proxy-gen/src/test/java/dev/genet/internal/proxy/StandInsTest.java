package dev.genet.internal.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.kit.InMemoryLoader;
import dev.genet.kit.program.Programs;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;

class StandInsTest {
  private static final Program PROGRAM =
      Programs.of(
          """
          public interface Listener {
            void heard(int count);
            int answer();
            void removed();
            String toString();
            static void helper() {}
          }
          """);
  private static final ClassInfo LISTENER = PROGRAM.get("Listener");

  private static boolean isKept(MethodInfo method) {
    return !method.name().equals("removed");
  }

  @Test
  void overridesTheKeptVirtualMethodsButThoseOfObject() {
    assertThat(StandIns.methodsOf(LISTENER, StandInsTest::isKept))
        .map(Object::toString)
        .containsExactly("Listener#heard(int)", "Listener#answer()");
  }

  @Test
  void aStandInImplementsItsCallbackAndHasNoConstructor() throws ClassNotFoundException {
    List<BoundaryMethod> queued = StandIns.methodsOf(LISTENER, StandInsTest::isKept).subList(0, 1);
    Map<String, byte[]> files =
        new HashMap<>(
            StandIns.generate(List.of(LISTENER), queued, StandInsTest::isKept, Opcodes.V17));
    files.put("Listener", PROGRAM.bytesOf("Listener"));
    Class<?> standIn = Class.forName("Listener$GenetCallback", true, new InMemoryLoader(files));

    assertThat(standIn.getInterfaces()).extracting(Class::getName).containsExactly("Listener");
    assertThat(standIn.getDeclaredConstructors()).isEmpty();
    assertThat(standIn.getDeclaredMethods())
        .extracting(Method::getName)
        .containsExactlyInAnyOrder("heard", "answer");
  }
}
