package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kotlin's companion objects, written in Java with the members that kotlinc gives them. */
class CompanionsTest {
  private static final String METADATA =
      "package kotlin; import java.lang.annotation.*;"
          + " @Retention(RetentionPolicy.RUNTIME) public @interface Metadata {}";

  /** For Java 8, javac too reaches private members through synthetic accessors and constructors. */
  private static final String SAFE =
      """
      @kotlin.Metadata public class Safe {
        public static final Factory Factory = new Factory();
        public static final int LIMIT = 3;
        public static final String shown = "s".toUpperCase(java.util.Locale.ROOT);
        private static final byte[] key = {4, 5};
        private static int made;
        private final int pin;
        private Safe(int pin) { this.pin = pin; }
        Safe() { this(0); }
        public boolean check(int guess) { return guess == pin + made; }
        public static Safe open(int pin) { return Factory.open(pin); }
        public Factory maker() { return Factory; }
        @kotlin.Metadata public static final class Factory {
          private Factory() {}
          public Safe open(int pin) { made++; return new Safe(pin); }
          public int sum(int a, int b) { return key[1] + a + b; }
          public static int sum$default(Factory self, int a, int b, int mask, Object marker) {
            return self.sum(a, (mask & 2) != 0 ? 2 : b); }
          public void setMade(int count) { made = count; }
          public int peek(Safe safe) { return safe.pin; }
          public byte[] getKey() { return key; } } }""";

  @TempDir Path folder;

  private static Project hostThat(String statements) {
    return Project.of(METADATA)
        .compile(
            List.of("--release", "8"),
            METADATA,
            SAFE,
            "public class Main { public static void main(String[] a) { " + statements + " } }",
            "public class Shield extends Safe {}");
  }

  private static List<String> offered(Plan plan) {
    return plan.boundary().entryMethods().stream().map(Object::toString).toList();
  }

  @Test
  void companionRunsInTheEnclave() throws IOException {
    Loopback program =
        new Loopback(
            folder,
            hostThat(
                """
                System.out.println(Safe.Factory.sum$default(Safe.Factory, 1, 0, 2, null) + Safe.LIMIT);
                Safe safe = Safe.Factory.open(7);
                System.out.println(safe.check(8) + " " + Safe.open(1).check(3) + " " + Safe.Factory.peek(safe));
                Safe.Factory.setMade(0);
                System.out.println(safe.maker() == Safe.Factory);"""),
            "Safe");
    assertThat(program.same()).isEqualTo("11\ntrue true 7\ntrue\n");
    assertThat(offered(program.plan()))
        .noneMatch(name -> name.matches(".*(access|getKey|<init>\\(int|Factory#<init>).*"));
    assertThat(Plans.warnings(program.plan())).isEmpty();
  }

  @Test
  void companionOutlivesItsEnclave() throws IOException {
    Project project =
        Project.of(METADATA)
            .compile(
                List.of(),
                METADATA,
                SAFE,
                """
                public class Main { public static void main(String[] a) {
                  dev.genet.Enclave enclave = dev.genet.Enclave.of(Safe.class);
                  Safe.Factory factory = Safe.Factory;
                  System.out.println(enclave.isAlive() + " " + factory.sum(0, 0));
                  enclave.stop();
                  System.out.println(factory.sum(1, 0)); } }""");
    assertThat(new Loopback(folder, project, "Safe").partitioned().succeeded())
        .isEqualTo("false 5\n6\n");
  }

  @Test
  void withoutAMainClassOnlyCalledMembersAreOffered() throws IOException {
    Project project = hostThat("Safe.Factory.sum(1, 2);");
    Path rules =
        Files.writeString(
            folder.resolve("genet.xml"), "<Enclave><EntryClass>Safe</EntryClass></Enclave>");
    assertThat(offered(Plans.of(project.classPath(), rules)))
        .filteredOn(name -> name.startsWith("Safe$Factory"))
        .containsExactly("Safe$Factory#sum(int, int)");
  }

  @Test
  void companionIsNoWayAroundAShield() {
    assertThat(
            Plans.refusal(
                hostThat("Safe.Factory.peek(new Safe());"),
                "Safe",
                "<ShieldClass>Shield</ShieldClass>"))
        .contains("<Include>Safe$Factory#peek</Include>", "[GEN206]");
  }

  @Test
  void otherStaticFieldsStayInTheEnclave() {
    assertThat(Plans.refusal(hostThat("System.out.println(Safe.shown);"), "Safe"))
        .contains("Safe#shown", "[GEN203]");
  }
}
