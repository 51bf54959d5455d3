package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.audit.Claim;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only what the host can call is offered, and several enclaves keep to themselves. */
class EntryMethodsIT {
  @TempDir Path folder;

  @Test
  void onlyMembersThatTheHostCanReachAreOffered() throws IOException {
    App app =
        App.compile(
            folder,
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
    app.partition("Entry").same("viaAnnotation");
    assertThat(app.report().entryMethods())
        .containsExactly(
            "Entry#<init>()", "Entry#toString()", "Entry#viaAnnotation()", "Entry#viaInterface()");
    assertThat(Claim.allIn(app.output))
        .map(Claim::name)
        .contains("Entry#usedInside()")
        .doesNotContain("Entry#exportKey()");
    assertThat(app.partitioned("usedInside").err())
        .contains("does not offer Entry#usedInside", "<Include>Entry#usedInside</Include>");
    app.partition("Entry", "<Include>Entry#usedInside</Include>").same("usedInside");
  }

  @Test
  void jdkReachesManagedBeansAndSerializationHooks() throws IOException {
    App.compile(
            folder,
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
            "public class Entry implements EntryMBean, java.io.Serializable { public int getCount() { return 3; } private Object writeReplace() { return \"replaced\"; } }")
        .partition("Entry")
        .same();
  }

  @Test
  void severalEnclavesHaveTheirOwnProcessesAndHandles() throws IOException {
    App app =
        App.compile(
            folder,
            """
            public class Main {
              public static void main(String[] a) {
                One one = new One();
                Two two = new Two();
                System.out.println(java.util.stream.Stream.of(one.pid(), two.pid(), ProcessHandle.current().pid()).distinct().count());
                try { one.take(two); } catch (dev.genet.InputRejectedException e) { System.out.println(e.getMessage()); }
                dev.genet.Enclave.of(One.class).stop();
                System.out.println(two.pid() > 0);
              }
            }
            """,
            "class One { long pid() { return ProcessHandle.current().pid(); } void take(Object any) {} }",
            "class Two { long pid() { return ProcessHandle.current().pid(); } }");
    Path first = app.partition("One").output;
    app.output = folder.resolve("second");
    app.partition("Two").classPath.add(0, first.resolve("host.jar").toString());

    String beside = app.partitioned().succeeded();
    assertThat(beside)
        .startsWith("3\n")
        .contains("Two is an entry class of another enclave")
        .endsWith("true\n");
    app.jvmOptions.add("-Dgenet.enclave=" + first + ":" + app.output);
    assertThat(app.partitioned().succeeded()).isEqualTo(beside);
  }

  @Test
  void equalsIsRefusedAndNotFalsePastTheLimits(@TempDir Path other) throws IOException {
    App app =
        App.compile(
                other,
                """
                public class Main { public static void main(String[] a) {
                  System.out.println(new Name().equals("x".repeat(Integer.parseInt(a[0])))); } }
                """,
                "class Name { public boolean equals(Object other) { return other instanceof String; } }")
            .partition("Name", "<Limits bytes='1KB'/>");
    assertThat(app.same("10")).contains("true");
    assertThat(app.partitioned("5000").err())
        .contains("InputRejectedException", "Raise <Limits bytes");
  }
}
