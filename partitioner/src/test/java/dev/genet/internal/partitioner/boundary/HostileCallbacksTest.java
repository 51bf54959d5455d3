package dev.genet.internal.partitioner.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.loopback.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The host's classes are replaced after the build, and answer what the program never would. */
class HostileCallbacksTest {
  private static final String IMPORTS = "import java.util.*; ";
  private static final String HONEST =
      """
      class Books implements Ledger {
        public Shape shape(Bank bank) { return new Square(); }
        public void audit(Note note, Bank bank) { System.out.println(note.text + bank.balance()); }
        public void sign(Note note) { note.text = "signed"; }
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
              class Role { boolean admin; }
              class Note { String text = "due"; Shape shape = new Square(); Role role = new Role(); }
              class Alarm extends RuntimeException {}
              interface Ledger { Shape shape(Bank bank); void audit(Note note, Bank bank); void sign(Note note); }
              class Bank {
                private int balance = 100;
                synchronized int balance() { return balance; }
                String draw(Shape any) { return any == null ? new Alarm().toString() : "drawn"; }
                synchronized String pay(Ledger ledger) {
                  Note note = new Note();
                  if (balance < 100) return "refused";
                  String shape = ledger.shape(this).getClass().getName();
                  ledger.audit(note, this);
                  ledger.sign(note);
                  balance -= 100;
                  return shape + note.text + note.role.admin + note.shape.getClass().getName();
                }
              }
              public class Main { public static void main(String[] a) {
                Bank bank = new Bank();
                bank.draw(new Circle());
                try { System.out.println(bank.pay(new Books())); } catch (RuntimeException e) { System.out.println(e); }
                System.out.println(bank.balance());
              } }
              """,
          HONEST);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "return new Square(); | return new Circle(); | result is a Circle, but may only be Square | Circlesigned",
        "System.out.println(note.text + bank.balance()); | note.role.admin = true; | it changes a Role in arg0 | Squaresignedtrue",
        "note.text = \"signed\"; | note.role.admin = true; | it changes a Role in arg0 | Squareduetrue",
        "note.text = \"signed\"; | note.shape = new Square(); | (the field shape) | SquareduefalseSquare",
        "note.text = \"signed\"; | note.shape = new Circle(); | .shape is a Circle, but may only be Square | SquareduefalseCircle",
        "return new Square(); | bank.draw(new Circle()); return new Square(); | called while the enclave waited for Ledger#shape | Squaresigned",
        "return new Square(); | bank.balance(); return new Square(); | called while the enclave waited for Ledger#shape | Squaresigned",
      })
  void isRefusedUntilItsRuleIsAdded(String honest, String hostile, String reason, String then)
      throws IOException {
    Loopback program = build();
    String refusal = runWith(program, HONEST.replace(honest, hostile));
    assertThat(refusal).contains("InputRejectedException", reason).endsWith("\n100\n");

    project.compile(List.of(), HONEST);
    Matcher rule = Pattern.compile("<Allow .*</Allow>").matcher(refusal);
    assertThat(rule.find()).isTrue();
    assertThat(runWith(build(rule.group()), HONEST.replace(honest, hostile)))
        .contains(then)
        .endsWith("\n0\n");
  }

  @Test
  void cannotPayTwiceBetweenTheCheckAndTheDebit() throws IOException {
    Loopback program = build();
    program.same();
    String out =
        runWith(
            program,
            HONEST.replace(
                "System.out.println(note.text + bank.balance());",
                "try { bank.pay(this); } catch (RuntimeException e) { System.out.println(e); }"));
    assertThat(out).contains("[GEN607]", "path=\"reentry\">Bank#pay</Allow>").endsWith("\n0\n");
  }

  @Test
  void exceptionThatTheHostNeverHadIsRefused() throws IOException {
    Loopback program = build();
    project.compile(List.of(), "class Stranger extends RuntimeException {}");
    assertThat(runWith(program, HONEST.replace("return new Square();", "throw new Stranger();")))
        .contains(
            "InputRejectedException",
            "thrown is a Stranger",
            "member=\"Ledger#shape\" path=\"thrown\"");
  }

  private Loopback build(String... more) throws IOException {
    return new Loopback(
        scratch,
        project,
        Stream.concat(Stream.of("Bank", "<Callback>Ledger</Callback>"), Stream.of(more))
            .toArray(String[]::new));
  }

  private String runWith(Loopback program, String books) throws IOException {
    project.compile(List.of(), books);
    return program.partitioned().succeeded();
  }
}
