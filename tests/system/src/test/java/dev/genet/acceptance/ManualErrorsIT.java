package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.Code;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The first column of docs/errors.md and the messages in the source stay the same set. */
class ManualErrorsIT {
  private static SourceMessages source;
  private static List<String> quotes;

  @BeforeAll
  static void readBoth() throws IOException {
    source = new SourceMessages();
    quotes =
        ManualPage.find(ManualPage.of("docs/errors.md").document(), TableRow.class)
            .filter(row -> isOfMessages(row.getParent().getParent()))
            .flatMap(row -> ManualPage.find(row.getFirstChild(), Code.class))
            .map(Code::getLiteral)
            .toList();
  }

  private static boolean isOfMessages(Node table) {
    return ManualPage.find(table, Text.class)
        .findFirst()
        .orElseThrow()
        .getLiteral()
        .equals("Message");
  }

  @Test
  void pageQuotesOnlyWhatTheProductSays() {
    assertThat(quotes)
        .isNotEmpty()
        .filteredOn(
            quote -> source.texts.stream().noneMatch(ManualPage.quoted(quote).asPredicate()))
        .as("quotes in docs/errors.md that no message has")
        .isEmpty();
  }

  @Test
  void pageHasEveryErrorAndWarning() {
    List<Predicate<String>> listed =
        quotes.stream().map(quote -> ManualPage.quoted(quote).asPredicate()).toList();
    assertThat(source.reports.stream().map(report -> report.file().getFileName().toString()))
        .as("where messages were found")
        .contains("ConfigurationReader.java", "SharingCheck.java", "Gate.java", "integrity.c");
    assertThat(source.reports)
        .filteredOn(report -> listed.stream().noneMatch(quote -> quote.test(report.text())))
        .as("messages of which the first column of docs/errors.md should quote a few words")
        .isEmpty();
  }
}
