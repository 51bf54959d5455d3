package dev.genet.internal.partitioner.boundary;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import dev.genet.kit.plan.Library;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host with a framework, whose classes must not follow each open type into the enclave. */
class LargeHostTest {
  private static final int METHODS = 8_100;

  @TempDir Path folder;

  @Test
  void anObjectAdmitsTheApplicationsValuesAndNotTheFrameworksServices() throws IOException {
    Project project =
        framework()
            .usedBy(
                """
                record Order(String name) {}
                class Vault { static String show(Object any) { return any.toString(); } }
                public class Main {
                  public static void main(String[] a) {
                    lib.Framework.start();
                    Object order = new java.lang.ref.SoftReference<Object>(new Order("tea")).get();
                    System.out.println(Vault.show(order));
                  }
                }""");
    Loopback loopback = new Loopback(folder, project, "Vault");

    assertThat(loopback.same()).isEqualTo("Order[name=tea]\n");
    assertThat(Plans.kept(loopback.plan())).noneMatch(item -> item.contains("lib.Service"));
  }

  @Test
  void anExceptionThatTheEnclaveCannotTellApartStaysOutAndReachesTheCallerAsItWas()
      throws IOException {
    Project project =
        framework()
            .usedBy(
                """
                interface Store { void save(); }
                class Vault {
                  static String handle(Store store) {
                    try { store.save(); return "saved"; } catch (lib.Failure e) { return e.getMessage(); }
                  }
                  static void pass(Store store) { store.save(); }
                }
                public class Main {
                  public static void main(String[] a) {
                    lib.Framework.start();
                    Store store = () -> lib.Framework.fail();
                    System.out.println(Vault.handle(store));
                    try { Vault.pass(store); } catch (lib.Failure e) { System.out.println(e); }
                  }
                }""");
    Loopback loopback = new Loopback(folder, project, "Vault", "<Callback>Store</Callback>");

    assertThat(loopback.same()).isEqualTo("twice\nlib.Duplicate: twice\n");
    assertThat(Plans.kept(loopback.plan())).noneMatch(item -> item.contains("lib.Duplicate"));
  }

  private Library framework() throws IOException {
    return new Library(
        folder,
        "lib",
        "package lib; public class Framework {"
            + " static Object service;"
            + " public static void start() { service = new Service(); "
            + repeated("m%d();")
            + " } public static void fail() { throw new Duplicate(); }"
            + repeated("static void m%d() {}")
            + "}",
        "package lib; class Service { int uses; public String toString() { return \"service\"; } }",
        "package lib; public class Failure extends RuntimeException { Failure(String why) { super(why); } }",
        "package lib; class Duplicate extends Failure { Duplicate() { super(\"twice\"); } }");
  }

  private static String repeated(String pattern) {
    return IntStream.range(0, METHODS).mapToObj(pattern::formatted).collect(joining(" "));
  }
}
