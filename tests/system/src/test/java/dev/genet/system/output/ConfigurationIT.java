package dev.genet.system.output;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A faulty genet.xml, through the command. The tests of model have each rule and each error. */
class ConfigurationIT {
  @Test
  void oneRunReportsEveryErrorWithItsLineAndWritesNothing(@TempDir Path folder) throws IOException {
    App app =
        App.compile(
            folder, "package p; public class Main { public static void main(String[] a) {} }");
    Files.writeString(
        app.config,
        """
        \ufeff<Enclave>
          <EntryClas>p.Main</EntryClas>
          <EntryClass>p.Man</EntryClass>
          <Jvm threads="0"/>
        </Enclave>
        """,
        UTF_16LE);
    assertThat(app.tryPartition().refused())
        .contains(
            "genet.xml:2: There is no rule <EntryClas>. Did you mean EntryClass?",
            "genet.xml:3: There is no class p.Man on the class path. Did you mean p.Main?",
            "genet.xml:4: threads=\"0\" is not usable");
    assertThat(app.output).doesNotExist();
  }
}
