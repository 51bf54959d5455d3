package dev.genet.internal.model.integration;

import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.rules.Grammar;
import dev.genet.internal.model.rules.Statement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An integration that came with this build of Genet.
 *
 * @param file how errors name its rules
 * @param code opens its JAR
 */
record Installed(String file, String text, Supplier<Container> code) {
  static final String METADATA = "metadata";
  static final String LIBRARY = "library";
  static final String LOG_FACADE = "log-facade";

  /** The integration under the names that it was written with, or under an {@code alias}. */
  record Variant(Integration integration, UnaryOperator<String> naming) {}

  /** In an order that does not depend on where Genet is installed. */
  static List<Installed> all() {
    return Installed.class
        .getClassLoader()
        .resources(Integration.FILE)
        .map(Installed::at)
        // A class path may have a JAR twice.
        .collect(
            Collectors.toMap(Installed::text, each -> each, (first, again) -> first, TreeMap::new))
        .values()
        .stream()
        .toList();
  }

  private static Installed at(URL file) {
    String root = file.toString().replaceFirst("^jar:", "").replace(Integration.FILE, "");
    return new Installed(
        file.getPath(),
        Grammar.textOf(file),
        () -> ClassPath.openOwn(Path.of(URI.create(root.replaceFirst("!/$", "")))));
  }

  List<Statement> statements() {
    return Integration.GRAMMAR.parse(file, text);
  }

  /** The files of its {@code metadata} statements, by their paths from those folders. */
  SortedMap<String, byte[]> metadata() {
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (Statement statement : Integration.with(METADATA, statements()).toList()) {
      String folder = statement.subjects().get(0) + "/";
      try (Container jar = code.get()) {
        jar.files().stream()
            .filter(path -> path.startsWith(folder))
            .forEach(path -> files.put(path.substring(folder.length()), jar.read(path)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return files;
  }

  /** The prefixes of its {@code log-facade} statements. */
  Stream<String> logFacades() {
    return Integration.with(LOG_FACADE, statements()).flatMap(each -> each.subjects().stream());
  }

  /** Each {@code library} statement begins one, which reaches to the next. */
  List<Variant> libraries() {
    List<List<Statement>> sections = new ArrayList<>();
    for (Statement statement : statements()) {
      if (statement.verb().equals(LIBRARY)) {
        sections.add(new ArrayList<>());
      }
      if (!sections.isEmpty()) {
        sections.get(sections.size() - 1).add(statement);
      }
    }
    return sections.stream()
        .map(section -> new Variant(Integration.of(file, section), UnaryOperator.identity()))
        .toList();
  }

  /** Of its framework. None if it has only libraries, or what holds for every program. */
  List<Variant> variants() {
    List<Statement> statements =
        statements().stream().takeWhile(statement -> !statement.verb().equals(LIBRARY)).toList();
    if (statements.stream().allMatch(each -> List.of(METADATA, LOG_FACADE).contains(each.verb()))) {
      return List.of();
    }
    List<Variant> variants = new ArrayList<>();
    variants.add(new Variant(Integration.of(file, statements), UnaryOperator.identity()));
    for (List<String> pair : Integration.namesOfEach("alias", statements).toList()) {
      String from = pair.get(0);
      String to = pair.get(1);
      UnaryOperator<String> naming =
          names -> names.replace(from, to).replace(from.replace('/', '.'), to.replace('/', '.'));
      List<Statement> renamed = Integration.GRAMMAR.parse(file, naming.apply(text));
      variants.add(new Variant(Integration.of(file, renamed), naming));
    }
    return variants;
  }
}
