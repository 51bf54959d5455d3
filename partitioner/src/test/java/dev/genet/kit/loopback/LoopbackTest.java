package dev.genet.kit.loopback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.kit.Project;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tier tells its two sides apart, or it would prove nothing. */
class LoopbackTest {
  @TempDir Path scratch;

  private Loopback running(String statements) throws IOException {
    return new Loopback(
        scratch,
        Project.of(
            "public class Main { public static void main(String[] a) { " + statements + " } }",
            "class Counter { static int count; }",
            """
            class Entry {
              static int next() { return ++Counter.count; }
              static int greet(byte[] data) { System.out.println("inside"); data[0]++; return data.length; }
              static void quit() { System.exit(7); }
            }
            """),
        "Entry",
        "<Separate>Counter#count</Separate>");
  }

  @Test
  void callsCrossWithTheirOutputAndChanges() throws IOException {
    assertThat(
            running(
                    "byte[] data = new byte[1 << 20]; System.out.println(Entry.greet(data) + \" \" + data[0]);")
                .same())
        .isEqualTo("inside\n1048576 1\n");
  }

  @Test
  void eachSideHasItsOwnStatics() throws IOException {
    Loopback program = running("System.out.println(Entry.next() + \" \" + Counter.count);");
    assertThat(program.plain().succeeded()).isEqualTo("1 1\n");
    assertThat(program.partitioned().succeeded()).isEqualTo("1 0\n");
    assertThatThrownBy(program::same).isInstanceOf(AssertionError.class);
  }

  @Test
  void programThatNeverEntersIsNoProof() throws IOException {
    Loopback program = running("System.out.println(a.length == 0 ? 0 : Entry.next());");
    assertThatThrownBy(program::same).hasMessageContaining("An enclave ran");
  }

  @Test
  void enclaveEndsByItselfAndStartsAfresh() throws IOException {
    Loopback program =
        running(
            """
            Entry.next();
            try { Entry.quit(); } catch (RuntimeException e) { System.out.println(e.getMessage()); }
            System.out.println(Entry.next());
            """);
    assertThat(program.partitioned().succeeded()).contains("status 7").endsWith("\n1\n");
  }
}
