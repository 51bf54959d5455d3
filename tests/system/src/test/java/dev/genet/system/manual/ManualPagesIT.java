package dev.genet.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's pages lead to one another, and have no code that the other tests would miss. */
class ManualPagesIT {
  private static final String LOOKS_LIKE_CODE =
      "(?m)\\A\\s*<|^\\s*(\\$ )?((bin/)?genet|mvn|javac?|samples/run|import|package) ";

  @ParameterizedTest
  @MethodSource("dev.genet.system.manual.ManualPage#all")
  void eachBlockIsOfAKindThatIsTested(ManualPage page) {
    assertThat(ManualPage.find(page.document(), IndentedCodeBlock.class))
        .as("code without a fence in %s", page)
        .isEmpty();
    boolean afterRun = false;
    for (ManualPage.Block block : page.blocks()) {
      assertThat(block.kind())
          .as("the fence of this block in %s:%n%s", page, block.text())
          .isIn(
              "sh",
              "sh run",
              "sh fails",
              "java",
              "xml",
              "yaml",
              "kotlin",
              "text output",
              "text",
              "");
      if (block.kind().equals("text output")) {
        assertThat(afterRun).as("a block is run before %s in %s", block, page).isTrue();
      } else if (block.kind().equals("text") || block.kind().isEmpty()) {
        assertThat(block.text())
            .as("a block in %s that names no language", page)
            .doesNotContainPattern(LOOKS_LIKE_CODE);
      }
      afterRun = block.isRun();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.genet.system.manual.ManualPage#all")
  void linksResolve(ManualPage page) {
    for (String link : linksIn(page.document())) {
      Path target = targetOf(page, link);
      assertThat(target).as("the link %s in %s", link, page).exists();
      if (link.contains("#")) {
        assertThat(anchorsOf(ManualPage.of(target)))
            .as("the headings for the link %s in %s", link, page)
            .contains(link.substring(link.indexOf('#') + 1));
      }
    }
  }

  @Test
  void readmeListsEveryPage() {
    ManualPage readme = ManualPage.readme();
    assertThat(
            ManualPage.find(readme.document(), TableCell.class)
                .flatMap(cell -> linksIn(cell).stream())
                .map(link -> targetOf(readme, link)))
        .containsAll(
            ManualPage.all().stream()
                .map(ManualPage::file)
                .filter(file -> file.getParent().endsWith("docs"))
                .toList());
  }

  /** Those within the checkout. */
  private static List<String> linksIn(Node node) {
    return Stream.concat(
            ManualPage.find(node, Link.class).map(Link::getDestination),
            ManualPage.find(node, Image.class).map(Image::getDestination))
        .filter(link -> !link.matches("https?://.*"))
        .toList();
  }

  private static Path targetOf(ManualPage page, String link) {
    String path = link.replaceFirst("#.*", "");
    return path.isEmpty() ? page.file() : page.file().resolveSibling(path).normalize();
  }

  /** As GitHub derives them. */
  private static List<String> anchorsOf(ManualPage page) {
    return ManualPage.find(page.document(), Heading.class)
        .map(
            heading ->
                ManualPage.find(heading, Node.class)
                    .map(ManualPagesIT::ownTextOf)
                    .collect(Collectors.joining()))
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String ownTextOf(Node node) {
    if (node instanceof Text text) {
      return text.getLiteral();
    }
    return node instanceof Code code ? code.getLiteral() : "";
  }
}
