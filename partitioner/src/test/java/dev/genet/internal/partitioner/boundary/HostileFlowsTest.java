package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The host's classes are replaced after the build, and do with flows what the program never would.
 */
class HostileFlowsTest {
  private static final String IMPORTS =
      "import java.io.*; import java.util.*; import java.util.concurrent.*; ";

  private static final String HONEST =
      """
      class Client {
        static void elements(Bank bank) { System.out.println(bank.draw(List.<Shape>of(new Square()).iterator())); }
        static void outcome(Bank bank) { System.out.println(bank.await(CompletableFuture.completedFuture(new Square()))); }
        static void failure(Bank bank) throws IOException { System.out.println(bank.pay(new ByteArrayInputStream(new byte[1]))); }
        static void reentry(Bank bank) throws IOException { System.out.println(bank.pay(new ByteArrayInputStream(new byte[1]))); }
        static void back(Bank bank) { bank.secrets(); System.out.println(bank.quote(bank.names(), bank.names())); }
        static void offered(Bank bank) { System.out.println(bank.names().next()); }
        static void overrun(Bank bank) throws IOException {}
      }
      """;

  private static final String HOSTILE =
      """
      class Client {
        static void elements(Bank bank) { System.out.println(bank.draw(List.<Shape>of(new Circle()).iterator())); }
        static void outcome(Bank bank) { System.out.println(bank.await(CompletableFuture.completedFuture(new Circle()))); }
        static void failure(Bank bank) throws IOException { bank.pay(new FilterInputStream(null) { public int read(byte[] b, int o, int l) { throw new Stranger(); } }); }
        static void reentry(Bank bank) throws IOException {
          bank.pay(new FilterInputStream(null) { public int read(byte[] b, int o, int l) throws IOException { System.out.println("nested " + bank.pay(InputStream.nullInputStream())); return 0; } });
        }
        static void back(Bank bank) { System.out.println(bank.quote(bank.names(), bank.secrets())); }
        static void offered(Bank bank) { Iterator<String> names = bank.names(); names.next(); names.remove(); System.out.println("removed"); }
        static void overrun(Bank bank) throws IOException {
          bank.pay(new FilterInputStream(null) { public int read(byte[] b, int o, int l) { System.out.println("saw " + Arrays.toString(b)); return l + 1; } });
        }
      }
      """;

  @TempDir Path scratch;

  private final Project project =
      Project.of(
          IMPORTS
              + """
              interface Shape {}
              class Square implements Shape {}
              class Circle implements Shape {}
              class Bank {
                final List<String> names = new ArrayList<>(List.of("ann", "bo"));
                String admit(Shape any) { return "admitted"; }
                String draw(Iterator<Shape> shapes) { return "drew " + shapes.next().getClass().getName(); }
                String await(CompletableFuture<Shape> shape) { return "got " + shape.join().getClass().getName(); }
                synchronized String pay(InputStream order) throws IOException { return "paid " + order.read(new byte[] {42, 43}); }
                Iterator<String> names() { return names.iterator(); }
                Iterator<String> secrets() { return List.of("pin").iterator(); }
                String quote(Iterator<String> one, Iterator<String> other) { return "quoted " + one.next() + other.next(); }
              }
              public class Main {
                interface Step { void run(Bank bank) throws IOException; }
                static void attempt(Step step) { try { step.run(new Bank()); } catch (Exception e) { System.out.println(e); } }
                public static void main(String[] a) {
                  new Bank().admit(new Circle());
                  attempt(Client::elements); attempt(Client::outcome); attempt(Client::failure); attempt(Client::reentry);
                  attempt(Client::back); attempt(Client::offered); attempt(Client::overrun);
                }
              }
              """,
          IMPORTS + HONEST);

  @Test
  void eachIsRefusedUntilItsRuleIsAdded() throws IOException {
    Loopback program = build();
    program.same();
    String refusals = runHostile(program);
    assertThat(refusals)
        .contains(
            "[*] is a Circle, but may only be Square",
            "<Allow member=\"Bank#await\" path=\"arg0[*]\">Circle</Allow>",
            "arg0.thrown is a Stranger",
            "[GEN607]",
            "arg1 is a flow from Bank#secrets",
            "do not offer java.util.Iterator#remove",
            "saw [0, 0]",
            "gave more than it was asked for")
        .doesNotContain("drew", "got ", "paid", "quoted", "removed");

    project.compile(List.of(), IMPORTS + HONEST);
    String[] rules =
        Pattern.compile("<(Allow|Include).*?</\\1>")
            .matcher(refusals)
            .results()
            .map(MatchResult::group)
            .toArray(String[]::new);
    assertThat(runHostile(build(rules)))
        .contains(
            "drew Circle",
            "got Circle",
            "\nStranger\n",
            "nested paid -1",
            "quoted annpin",
            "removed",
            "[GEN681]");
  }

  private Loopback build(String... more) throws IOException {
    return new Loopback(
        scratch, project, Stream.concat(Stream.of("Bank"), Stream.of(more)).toArray(String[]::new));
  }

  private String runHostile(Loopback program) throws IOException {
    project.compile(List.of(), IMPORTS + HOSTILE, "class Stranger extends RuntimeException {}");
    return program.partitioned().succeeded();
  }
}
