package dev.genet.system.manual;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.Code;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** docs/errors.md and the source have the same messages, under the same codes. */
class ManualErrorsIT {
  private static final Pattern CODE = Pattern.compile("\\[(GEN\\d+)]");

  private static SourceMessages source;
  private static Map<String, List<String>> quotesByCode;

  /** Of the words that only introduce or continue a message that has a code. */
  private static List<String> quotesWithoutCode;

  @BeforeAll
  static void readBoth() throws IOException {
    source = new SourceMessages();
    // This refuses a code that has two rows.
    quotesByCode =
        firstCellsUnder("Code")
            .collect(toMap(cell -> spansIn(cell).get(0), cell -> spansIn(cell.getNext())));
    quotesWithoutCode = firstCellsUnder("Message").flatMap(cell -> spansIn(cell).stream()).toList();
  }

  @Test
  void pageQuotesOnlyWhatTheProductSays() {
    assertThat(
            Stream.concat(
                quotesByCode.values().stream().flatMap(List::stream), quotesWithoutCode.stream()))
        .isNotEmpty()
        .filteredOn(
            quote -> source.texts.stream().noneMatch(ManualPage.quoted(quote).asPredicate()))
        .as("quotes in docs/errors.md that no message has")
        .isEmpty();
  }

  @Test
  void everyErrorAndWarningHasACode() {
    assertThat(source.reports.stream().map(report -> report.file().getFileName().toString()))
        .as("where messages were found")
        .contains("ConfigurationReader.java", "KeptObjectsCheck.java", "Gate.java", "integrity.c");
    assertThat(source.reports)
        .filteredOn(report -> codesIn(report.text()).findAny().isEmpty())
        .filteredOn(report -> !hasAny(report.text(), quotesWithoutCode))
        .as("messages that should end in the code of a row of docs/errors.md")
        .isEmpty();
  }

  @Test
  void pageHasExactlyTheCodesOfTheSource() {
    assertThat(source.texts.stream().flatMap(ManualErrorsIT::codesIn).distinct())
        .containsExactlyInAnyOrderElementsOf(quotesByCode.keySet());
  }

  @Test
  void eachCodeMeansWhatItsRowSays() {
    assertThat(source.texts)
        .filteredOn(
            text ->
                codesIn(text)
                    .anyMatch(code -> !hasAny(text, quotesByCode.getOrDefault(code, List.of()))))
        .as("messages of which the row of their code in docs/errors.md should quote a few words")
        .isEmpty();
  }

  private static Stream<String> codesIn(String text) {
    return CODE.matcher(text).results().map(found -> found.group(1));
  }

  private static boolean hasAny(String text, List<String> quotes) {
    return quotes.stream().anyMatch(quote -> ManualPage.quoted(quote).matcher(text).find());
  }

  /** One for each row of the tables whose first column has this heading. */
  private static Stream<Node> firstCellsUnder(String heading) {
    return ManualPage.find(ManualPage.of("docs/errors.md").document(), TableBody.class)
        .filter(body -> firstTextIn(body.getPrevious()).equals(heading))
        .flatMap(body -> ManualPage.find(body, TableRow.class))
        .map(Node::getFirstChild);
  }

  private static String firstTextIn(Node node) {
    return ManualPage.find(node, Text.class).findFirst().orElseThrow().getLiteral();
  }

  private static List<String> spansIn(Node cell) {
    return ManualPage.find(cell, Code.class).map(Code::getLiteral).toList();
  }
}
