package dev.genet.internal.model.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrammarTest {
  private static final Grammar GRAMMAR =
      new Grammar(
          "replace CLASS STAND_IN",
          "define NAME if CONDITION...",
          "close NAME... [unless CONDITION...]",
          "kernel NAME... [: STEPS]",
          "refuse NAME... : WHY");

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aStatementGoesOnInIndentedLinesAndPastComments(String lineBreak) {
    String text =
        """
        # The head.

        close a.B#one,two
        # Why.
          a.C  unless said:^x$
        \ta.D
        refuse a.E
          : it stays if it can : or
          not.
        kernel a.F : read(#1)
        """;
    assertThat(GRAMMAR.parse("r.txt", text.replace("\n", lineBreak)))
        .containsExactly(
            new Statement(
                "close", List.of("a.B#one,two", "a.C"), List.of("said:^x$", "a.D"), "", "r.txt:3"),
            new Statement(
                "refuse", List.of("a.E"), List.of(), "it stays if it can : or not.", "r.txt:7"),
            new Statement("kernel", List.of("a.F"), List.of(), "read(#1)", "r.txt:10"));
  }

  @Test
  void anIndentedLineWithNoneBeforeItIsAStatement() {
    assertThat(GRAMMAR.parse("r.txt", " close a.B\n\n close a.C"))
        .extracting(Statement::place)
        .containsExactly("r.txt:1", "r.txt:3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "clse a.B | There is no verb clse. Did you mean close?",
        "a.Forgotten | Indent a line that goes on, or use one of close, define, kernel,",
        "replace a.B | Write it as: replace CLASS STAND_IN",
        "replace a.B a.C a.D | Write it as: replace CLASS STAND_IN",
        "define X | Write it as: define NAME if CONDITION...",
        "close | Write it as: close",
        "close a.B if a.C | Write it as: close NAME... [unless CONDITION...]",
        "close a.B unless | Write it as: close",
        "close a.B : why | Write it as: close",
        "kernel a.B if a.C | Write it as: kernel",
        "refuse a.B: why | Write it as: refuse NAME... : WHY"
      })
  void aStatementThatFitsNoVerbIsRefusedByItsLine(String line, String advice) {
    assertThatThrownBy(() -> GRAMMAR.parse("r.txt", "close a.A\n" + line))
        .hasMessageStartingWith("r.txt:2: ")
        .hasMessageContaining(advice);
  }

  @Test
  void allMistakesAreReportedAtOnce() {
    assertThatThrownBy(() -> GRAMMAR.parse("r.txt", "open a.A\nclose a.B\nreplace a.C"))
        .hasMessageContainingAll("r.txt:1: ", "r.txt:3: ");
  }
}
