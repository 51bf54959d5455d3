package dev.genet.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.Code;
import org.junit.jupiter.api.Test;

/** The table in docs/configuration.md has each property that the source names, and no other. */
class ManualPropertiesIT {
  /** A string in Java, or an element, an expression or a profile's condition in a POM. */
  private static final Pattern NAME =
      Pattern.compile("(?:[\"<!]|\\$\\{|<name>)(genet(?:\\.\\w+)+)[\"<>}]");

  private static final String FILE = "genet\\.(jar|war|xml|xsd)";
  private static final String GENERATED_CLASS = "genet\\.generated\\..*";
  private static final String METER =
      "genet\\.(alive|handles|calls|refusals|blocks|failures|restarts)";
  private static final String SEALED_SETTING = "genet\\.shield\\..*";

  /** Genet writes these into a job's configuration, for its tasks to read. */
  private static final String NOTE_TO_A_TASK = "genet\\.(mapper|combiner|reducer|sealedSettings)";

  @Test
  void tableHasEachPropertyOnce() throws IOException {
    Set<String> named = new TreeSet<>();
    for (Path source : Sources.endingIn(".java", "pom.xml")) {
      NAME.matcher(Files.readString(source))
          .results()
          .map(found -> found.group(1))
          .filter(
              name ->
                  !name.matches(
                      String.join(
                          "|", FILE, GENERATED_CLASS, METER, SEALED_SETTING, NOTE_TO_A_TASK)))
          .forEach(name -> named.add("-D" + name));
    }
    List<String> listed =
        ManualPage.find(ManualPage.of("docs/configuration.md").document(), TableRow.class)
            .flatMap(row -> ManualPage.find(row.getFirstChild(), Code.class))
            .map(Code::getLiteral)
            .filter(cell -> cell.startsWith("-D"))
            .toList();
    assertThat(listed).isNotEmpty().containsExactlyInAnyOrderElementsOf(named);
  }
}
