package dev.genet.internal.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.kit.InMemoryLoader;
import dev.genet.kit.program.Programs;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RedirectsTest {
  private static final Program PROGRAM =
      Programs.of(
          """
          import java.util.function.Supplier;
          class Job { String submit() { return "original"; } }
          class Urgent extends Job {}
          class Other { String submit() { return "other"; } }
          class Detours { static String submit(Job job) { return "detour"; } }
          class Bystander { String ask() { return new Other().submit(); } }
          public class Main implements Supplier<String> {
            public String get() {
              Supplier<String> later = new Job()::submit;
              return new Urgent().submit() + " " + later.get() + " " + new Other().submit();
            }
          }
          """);
  private static final Redirects REDIRECTS =
      new Redirects(
          PROGRAM,
          Map.of(
              new Symbol("Job", "submit", "()Ljava/lang/String;"),
              new Symbol("Detours", "submit", "(LJob;)Ljava/lang/String;")));

  @Test
  void aNamesakeIsNoReasonToRewriteAClass() {
    assertThat(PROGRAM.classNames().filter(REDIRECTS::changes)).containsExactly("Main");
  }

  @Test
  void callsAndMethodReferencesTakeTheDetour() throws ReflectiveOperationException {
    Map<String, byte[]> files = new HashMap<>();
    PROGRAM.classNames().forEach(name -> files.put(name, REDIRECTS.rewrite(PROGRAM.bytesOf(name))));
    Object main = new InMemoryLoader(files).loadClass("Main").getConstructor().newInstance();

    assertThat(((Supplier<?>) main).get()).isEqualTo("detour detour other");
  }
}
