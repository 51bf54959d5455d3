package dev.genet.internal.model.integration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.rules.Statement;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * A resource that names classes, which a library then makes and sets up as beans.
 *
 * @param className its first group is a binary name
 */
public record BeanFile(String resource, Pattern className) {
  static final String VERB = "beans";

  static Stream<BeanFile> in(List<Statement> statements) {
    return Integration.with(VERB, statements)
        .flatMap(
            statement -> {
              Pattern className = patternOf(statement);
              return statement.subjects().stream().map(path -> new BeanFile(path, className));
            });
  }

  private static Pattern patternOf(Statement statement) {
    String problem = "it has no group";
    try {
      Pattern pattern = Pattern.compile(statement.text());
      if (pattern.matcher("").groupCount() > 0) {
        return pattern;
      }
    } catch (PatternSyntaxException e) {
      problem = e.getDescription();
    }
    throw new BadInputException(
        statement.place(),
        "This expression is not usable ("
            + problem
            + "). Give one whose first group is a class. [GEN413]");
  }

  /** The internal names that the resource gives. */
  public Stream<String> classesIn(byte[] contents) {
    return className
        .matcher(new String(contents, ISO_8859_1))
        .results()
        .map(found -> found.group(1))
        .filter(Objects::nonNull)
        .map(name -> name.replace('.', '/'));
  }
}
