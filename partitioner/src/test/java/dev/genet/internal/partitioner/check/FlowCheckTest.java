package dev.genet.internal.partitioner.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import org.junit.jupiter.api.Test;

/** What the build decides of flows. */
class FlowCheckTest {
  private static Project project(String box, String main, String... more) {
    return Project.of(
        "import java.io.*; import java.util.*; class Box { %s } %s\npublic class Main { public static void main(String[] a) throws Exception { %s } }"
            .formatted(box, String.join(" ", more), main));
  }

  @Test
  void onlyWhatIsCalledIsOfferedAndOnlyInTheDirectionThatIsUsed() {
    Plan plan =
        Plans.of(
            project(
                "static int use(InputStream in) throws IOException { return in.read(); } static Iterator<String> all() { return List.of(\"a\").iterator(); }",
                "Box.use(System.in); Box.all().hasNext();"),
            "Box");
    assertThat(plan.boundary().callbackMethods())
        .extracting(method -> method.method().name())
        .containsOnly("read");
    assertThat(plan.boundary().entryMethods())
        .extracting(method -> method.method().name())
        .containsExactlyInAnyOrder("use", "all", "hasNext");
  }

  @Test
  void classThatCanBeCopiedStillIsUnlessItIsAView() {
    Plan plan =
        Plans.of(
            project(
                "static void use(Iterator<Integer> one) { one.next(); }",
                "Box.use(new Count()); Box.use(new View());",
                "class Count implements Iterator<Integer> { int n; public boolean hasNext() { return true; } public Integer next() { return n++; } }",
                "class View implements Iterator<Integer> { List<Integer> of; public boolean hasNext() { return true; } public Integer next() { return of.remove(0); } }"),
            "Box");
    assertThat(plan.boundary().inbound()).containsExactly("Count");
    assertThat(plan.boundary().stubs()).hasSize(1);
  }

  @Test
  void otherDeclaredTypeIsRefusedWithTheOneThatCrosses() {
    assertThat(
            Plans.refusal(
                project(
                    "static void use(DataInputStream in) {}",
                    "Box.use(new DataInputStream(System.in));"),
                "Box"))
        .contains("Declare it as java.io.InputStream");
  }

  @Test
  void testForATypeThatTheFacadeLacksNamesTheRuleThatKeepsIt() {
    Project project =
        project(
            "static int use(OutputStream out) { return out instanceof ByteArrayOutputStream b ? b.size() : 0; }",
            "Box.use(new ByteArrayOutputStream());");
    String rule =
        "<Callback member=\"Box#use\" path=\"arg0\">java.io.ByteArrayOutputStream</Callback>";
    assertThat(Plans.refusal(project, "Box")).contains(rule, "[GEN228]");
    assertThat(Plans.of(project, "Box", rule).boundary().callbackMethods())
        .extracting(method -> method.method().name())
        .contains("size");
  }

  @Test
  void flowIsNoWayAroundAShield() {
    Project project =
        project(
            "InputStream open() { return new ByteArrayInputStream(new byte[1]); } void dump(OutputStream out) throws IOException { out.write(1); }",
            "new Box().open().read(); new Box().dump(System.out);",
            "class Guard extends Box { InputStream open() { return super.open(); } void dump(OutputStream out) throws IOException { super.dump(out); } }");
    String shields = "<ShieldClass>Guard</ShieldClass>";
    assertThat(Plans.refusal(project, "Box", shields)).contains("[GEN227]", "[GEN229]");
    assertThat(
            Plans.of(
                    project,
                    "Box",
                    shields,
                    "<Include>Box#open</Include>",
                    "<Include>Box#dump</Include>")
                .boundary()
                .stubs())
        .hasSize(1);
  }
}
