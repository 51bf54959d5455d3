package dev.genet.system.manual;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;

/**
 * A page of the manual. The opening fence of a code block says how it is tested:
 *
 * <ul>
 *   <li>{@code sh}: {@link ManualCommandsIT} parses it.
 *   <li>{@code sh run}, {@code sh fails}: {@link ManualWalkthroughIT} also runs it, and looks for
 *       the lines of a {@code text output} block that comes next.
 *   <li>{@code java}, {@code xml}, {@code yaml}: {@link ManualSnippetsIT} compiles or reads it.
 *   <li>{@code kotlin}: it is on the page about Gradle, and {@code GradleIT} evaluates it.
 *   <li>{@code text}, or nothing: it is no code.
 * </ul>
 */
record ManualPage(Path file, Node document) {
  private static final Parser MARKDOWN =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();

  record Block(String kind, String text) {
    private static final Pattern FILE_COMMENT =
        Pattern.compile("(?://|<!--) ([\\w/.-]+\\.(?:java|xml))(?: -->)?\n");

    boolean isShell() {
      return kind.equals("sh") || isRun();
    }

    boolean isRun() {
      return kind.equals("sh run") || kind.equals("sh fails");
    }

    /** The file that a comment on its first line tells the reader to save it as. */
    Optional<String> fileName() {
      Matcher comment = FILE_COMMENT.matcher(text);
      return comment.lookingAt() ? Optional.of(comment.group(1)) : Optional.empty();
    }
  }

  static ManualPage of(String path) {
    return of(App.CHECKOUT.resolve(path));
  }

  static ManualPage of(Path file) {
    try {
      return new ManualPage(file, MARKDOWN.parse(Files.readString(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static ManualPage readme() {
    return of("README.md");
  }

  /** Its program is also that of the other pages' examples. */
  static ManualPage gettingStarted() {
    return of("docs/getting-started.md");
  }

  /** Every Markdown file of the checkout, so that none can have a broken link or command. */
  static List<ManualPage> all() {
    return Sources.endingIn(".md").stream().map(ManualPage::of).toList();
  }

  List<Block> blocks() {
    return find(document, FencedCodeBlock.class)
        .map(block -> new Block(block.getInfo(), block.getLiteral()))
        .toList();
  }

  List<Block> blocks(String kind) {
    return blocks().stream().filter(block -> block.kind().equals(kind)).toList();
  }

  /** The code within its sentences and tables. */
  List<String> spans() {
    return find(document, Code.class).map(Code::getLiteral).toList();
  }

  /** The nodes of one type, at any depth and in the order of the text. */
  static <T extends Node> Stream<T> find(Node root, Class<T> type) {
    return Stream.concat(
        Stream.of(root).filter(type::isInstance).map(type::cast),
        Stream.iterate(root.getFirstChild(), child -> child != null, Node::getNext)
            .flatMap(child -> find(child, type)));
  }

  /** Matches text that the manual quotes, in which an ellipsis stands for anything. */
  static Pattern quoted(String text) {
    return Pattern.compile(Pattern.quote(text).replace("…", "\\E.*\\Q"), Pattern.DOTALL);
  }

  @Override
  public String toString() {
    return App.CHECKOUT.relativize(file).toString();
  }
}
