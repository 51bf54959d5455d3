package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which members the host can call, and what such calls do. */
class CallsTest {
  @TempDir Path scratch;

  @Test
  void superclassNeverReadsAProxysEmptyFields() throws IOException {
    String base = "class Base { long id = 9; static long peek(Base b) { return b.id++; } }";
    String entry = "class Entry extends Base {}";
    Project project =
        Project.of(
            "public class Main { public static void main(String[] a) { Base.peek(new Entry()); } }",
            base,
            entry);
    assertThat(Plans.refusal(project, "Entry"))
        .contains("Base#peek", "the field Base#id of an entry object");

    project.compile(
        List.of(),
        "public class Main { public static void main(String[] a) { System.out.println(Base.peek(new Base())); Base.peek(new Entry()); } }");
    Loopback.Run run = new Loopback(scratch, project, "Entry").partitioned();
    assertThat(run.out()).isEqualTo("9\n");
    assertThat(run.err()).contains("EnclaveException", "whose fields are in the enclave");
  }

  @Test
  void enumWhoseConstantsAllHaveBodiesCanBeReturned() throws IOException {
    Project project =
        Project.of(
            "public class Main { public static void main(String[] a) { System.out.println(Entry.pick().apply(1)); } }",
            "enum Op { NEXT { int apply(int n) { return n + 1; } }; abstract int apply(int n); }",
            "class Entry { static Op pick() { return Op.NEXT; } }");
    new Loopback(scratch, project, "Entry").same();
  }

  @Test
  void resultOfAStaticCallWithoutArgumentsIsNoView() throws IOException {
    Project project =
        Project.of(
            "public class Main { public static void main(String[] a) { System.out.println(Entry.units().length); } }",
            "class Entry { static Object[] units() { return java.util.concurrent.TimeUnit.values(); } }");
    Loopback program = new Loopback(scratch, project, "Entry");
    assertThat(program.same()).isEqualTo("7\n");
    assertThat(program.plan().warnings()).isEmpty();
  }

  @Test
  void classThatTheHostMakesByNameCrossesUntilItsFieldsChange() throws IOException {
    Project project =
        Project.of(
            "public class Main { public static void main(String[] a) throws Exception {"
                + " System.out.println(Entry.show(Class.forName(a[0]).getDeclaredConstructor().newInstance())); } }",
            "class Entry { static String show(Object value) { return value.toString(); } }",
            "class Stranger { int age = 3; public String toString() { return \"aged \" + age; } }");
    Loopback program = new Loopback(scratch, project, "Entry");
    program.same("Stranger");

    project.compile(List.of(), "class Stranger { int renamed; }");
    assertThat(program.partitioned("Stranger").err())
        .contains("the fields of Stranger have changed");
  }

  @Test
  void onlyMembersThatTheHostCanReachAreOffered() throws IOException {
    Project project =
        Project.of(
            """
            public class Main {
              public static void main(String[] a) throws Exception {
                Api api = new Entry();
                System.out.println(api.viaInterface() + " " + api + " " + api.getClass().getMethod(a[0]).invoke(api));
              }
            }
            """,
            "interface Api { int viaInterface(); int neverCalled(); }",
            "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Scheduled {}",
            """
            public class Entry implements Api {
              public int viaInterface() { return usedInside(); }
              public int neverCalled() { return 2; }
              public int usedInside() { return 3; }
              public String exportKey() { return "the key"; }
              @Scheduled public int viaAnnotation() { return 4; }
              @Override public String toString() { return "via the JDK"; }
            }
            """);
    Loopback program = new Loopback(scratch, project, "Entry");
    program.same("viaAnnotation");
    assertThat(program.plan().boundary().entryMethods())
        .map(Object::toString)
        .containsExactly(
            "Entry#<init>()", "Entry#toString()", "Entry#viaAnnotation()", "Entry#viaInterface()");
    assertThat(Plans.kept(program.plan()))
        .contains("Entry#usedInside()")
        .doesNotContain("Entry#exportKey()");
    assertThat(program.partitioned("usedInside").err())
        .contains("does not offer Entry#usedInside", "<Include>Entry#usedInside</Include>");
    new Loopback(scratch, project, "Entry", "<Include>Entry#usedInside</Include>")
        .same("usedInside");
  }

  @Test
  void jdkReachesManagedBeansAndSerializationHooks() throws IOException {
    Project project =
        Project.of(
            """
            public class Main {
              public static void main(String[] a) throws Exception {
                var server = javax.management.MBeanServerFactory.newMBeanServer();
                var name = new javax.management.ObjectName("app:type=Entry");
                server.registerMBean(new Entry(), name);
                var bytes = new java.io.ByteArrayOutputStream();
                new java.io.ObjectOutputStream(bytes).writeObject(new Entry());
                System.out.println(server.getAttribute(name, "Count") + " " + java.util.Arrays.toString(bytes.toByteArray()));
              }
            }
            """,
            "public interface EntryMBean { int getCount(); }",
            "public class Entry implements EntryMBean, java.io.Serializable { public int getCount() { return 3; } private Object writeReplace() { return \"replaced\"; } }");
    new Loopback(scratch, project, "Entry").same();
  }

  @Test
  void equalsIsRefusedAndNotFalsePastTheLimits() throws IOException {
    Project project =
        Project.of(
            """
                public class Main { public static void main(String[] a) {
                  System.out.println(new Name().equals("x".repeat(Integer.parseInt(a[0])))); } }
                """,
            "class Name { public boolean equals(Object other) { return other instanceof String; } }");
    Loopback program = new Loopback(scratch, project, "Name", "<Limits bytes='1KB'/>");
    assertThat(program.same("10")).contains("true");
    assertThat(program.partitioned("5000").err())
        .contains("InputRejectedException", "Raise <Limits bytes");
  }
}
