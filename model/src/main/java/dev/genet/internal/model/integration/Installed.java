package dev.genet.internal.model.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;

/** Finds the integrations that came with this build of Genet. */
public final class Installed {
  private Installed() {}

  /** Adds to the program the code of those that concern an entry class. */
  public static Frameworks addTo(
      Program program, List<ClassInfo> entries, Diagnostics diagnostics) {
    Map<Integration, Container> added = new LinkedHashMap<>();
    List<URL> files =
        Installed.class
            .getClassLoader()
            .resources(Integration.FILE)
            .sorted(Comparator.comparing(Installed::textOf))
            .toList();
    for (URL file : files) {
      String text = textOf(file);
      List<UnaryOperator<String>> variants =
          namings(text).stream()
              .filter(naming -> entries.stream().anyMatch(parse(text, naming)::concerns))
              .toList();
      if (variants.size() > 1) {
        diagnostics.error(
            entries.get(0),
            "and another entry class are for two versions of one framework. Give each version an enclave of its own.");
      } else if (variants.size() == 1) {
        Integration integration = parse(text, variants.get(0));
        Container code = new IntegrationCode(holderOf(file), integration, variants.get(0));
        program.classPath().addIntegration(code);
        ReplacedMethods.apply(program, integration);
        added.put(integration, code);
      }
    }
    return new Frameworks(program, added, entries);
  }

  /** The names as they are written, and as each {@code alias} changes them. */
  private static List<UnaryOperator<String>> namings(String text) {
    List<UnaryOperator<String>> namings = new ArrayList<>(List.of(UnaryOperator.identity()));
    for (List<String> pair :
        Integration.namesOfEach("alias", Integration.GRAMMAR.parse(Integration.FILE, text))
            .toList()) {
      String from = pair.get(0);
      String to = pair.get(1);
      namings.add(
          names -> names.replace(from, to).replace(from.replace('/', '.'), to.replace('/', '.')));
    }
    return namings;
  }

  private static Integration parse(String text, UnaryOperator<String> naming) {
    return Integration.of(
        Integration.FILE, Integration.GRAMMAR.parse(Integration.FILE, naming.apply(text)));
  }

  private static String textOf(URL file) {
    try {
      return IOUtils.toString(file, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Container holderOf(URL file) {
    String root = file.toString().replaceFirst("^jar:", "").replace(Integration.FILE, "");
    return ClassPath.openOwn(Path.of(URI.create(root.replaceFirst("!/$", ""))));
  }
}
