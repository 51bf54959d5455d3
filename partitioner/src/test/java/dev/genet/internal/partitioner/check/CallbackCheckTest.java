package dev.genet.internal.partitioner.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What no stub can stand in for is a build error. */
class CallbackCheckTest {
  private static Project using(String statement) {
    return Project.of(
        """
        interface Extra {}
        class Meter implements Extra { int count; int read() { return count; } final int exact() { return count; } void each(Runnable r) { r.run(); } Thread owner() { return null; } }
        class Box { static void use(Meter meter) { %s } }
        public class Main { public static void main(String[] a) { Box.use(new Meter()); } }
        """
            .formatted(statement));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "meter.count++; | uses the field count of a Meter, which stays on the host",
        "meter.exact(); | calls the final method Meter#exact",
        "synchronized (meter) { meter.read(); } | locks a Meter",
        "meter.getClass(); | calls getClass on a Meter",
        "meter.each(() -> {}); | argument 1 of the callback Meter#each(java.lang.Runnable) cannot leave the enclave",
        "meter.owner(); | the result of the callback Meter#owner() cannot cross",
      })
  void isRefused(String statement, String reason) {
    assertThat(Plans.refusal(using(statement), "Box", "<Callback>Meter</Callback>"))
        .contains(reason);
  }

  @Test
  void equalsOfAnUnseenImplementationOpensNoWayIn() throws IOException {
    Project project =
        Project.of(
            """
            interface Store { int size(); }
            class Shelf implements Store { public int size() { return 0; } public boolean equals(Object o) { return true; } }
            public class Box { public static boolean use(Store store) { return store.equals(store); } }
            """);
    Path rules = project.configure("Box", "<Callback>Store</Callback>");
    Files.writeString(rules, Files.readString(rules).replace("<MainClass>Main</MainClass>", ""));
    Plan plan = Plans.of(project.classPath(), rules);
    assertThat(plan.boundary().callbackMethods())
        .map(Object::toString)
        .contains("Store#equals(java.lang.Object)");
    assertThat(plan.inputs().classes())
        .map(permitted -> permitted.type().getClassName())
        .doesNotContain("java.util.TreeMap");
  }

  @Test
  void enclavesOwnInstanceMayBeUsedFreely() {
    Plan plan =
        Plans.of(
            using("meter.read(); new Meter().exact(); new Meter().count++;"),
            "Box",
            "<Callback>Meter</Callback>");
    assertThat(plan.boundary().callbackMethods())
        .extracting(Object::toString)
        .containsExactly("Meter#read()");
  }

  @Test
  void testForATypeThatTheStubLacksNamesTheRuleThatAddsIt() {
    Project project =
        Project.of(
            """
            class Task implements Runnable, AutoCloseable { public void run() {} public void close() {} }
            class Box { static void use(Runnable r) throws Exception { if (r instanceof AutoCloseable c) c.close(); } }
            public class Main { public static void main(String[] a) throws Exception { Box.use(new Task()); } }
            """);
    String runnable = "<Callback>java.lang.Runnable</Callback>";
    String closeable = "<Callback>java.lang.AutoCloseable</Callback>";
    assertThat(Plans.refusal(project, "Box", runnable)).contains(closeable);
    assertThat(Plans.of(project, "Box", runnable, closeable).boundary().callbackMethods())
        .extracting(method -> method.method().name())
        .containsExactly("close");
  }

  @Test
  void lambdaWithoutARuleIsRefusedWithTheRule() {
    Project project =
        Project.of(
            "class Box { static void use(Runnable r) { r.run(); } }",
            "public class Main { public static void main(String[] a) { Box.use(() -> {}); } }");
    String rule =
        Plans.refusal(project, "Box").replaceAll("(?s).*(<Callback .*</Callback>).*", "$1");
    assertThat(Plans.of(project, "Box", rule).boundary().stubs()).hasSize(1);
  }

  @Test
  void ruleThatHoldsNowhereIsRefused() {
    assertThat(Plans.refusal(using(""), "Box", "<Callback>java.lang.Runnable</Callback>"))
        .contains("No input of an entry method can hold a java.lang.Runnable");
    assertThat(
            Plans.refusal(
                using(""),
                "Box",
                "<Callback member='Box#use' path='arg0'>java.lang.Runnable</Callback>"))
        .contains("java.lang.Runnable cannot stand at arg0");
  }

  @Test
  void shieldMustNotHandACallbackOn() {
    String source =
        """
        import java.util.function.Consumer;
        class Box { void tell(Consumer<String> out) { out.accept("plain"); } }
        class Shield extends Box { @Override void tell(Consumer<String> out) { relay(out); } private void relay(Consumer<String> out) { super.tell(%s); } }
        public class Main { public static void main(String[] a) { new Box().tell(System.out::println); } }
        """;
    String[] rules = {
      "Box", "<ShieldClass>Shield</ShieldClass>", "<Callback>java.util.function.Consumer</Callback>"
    };
    assertThat(Plans.refusal(Project.of(source.formatted("out")), rules))
        .contains("would go around the shield", "<Include>Box#tell</Include>");
    assertThat(
            Plans.of(Project.of(source.formatted("text -> out.accept(\"sealed\")")), rules)
                .boundary()
                .stubs())
        .hasSize(1);
  }
}
