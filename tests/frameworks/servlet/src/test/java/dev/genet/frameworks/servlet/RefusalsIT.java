package dev.genet.frameworks.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What cannot work in an enclave fails the build. */
class RefusalsIT {
  @TempDir Path folder;

  @Test
  void namesEachCallAndItsRemedy() throws IOException {
    assertThat(refusalOf("Ambitious"))
        .containsPattern("Ambitious.*doGet.*\\s*.*#startAsync.*Answer before")
        .containsPattern("Ambitious.*doPost.*\\s*.*#getRequestDispatcher.*Send a redirect")
        .containsPattern("Ambitious.*doPut.*\\s*.*#upgrade.*on the host");
  }

  @Test
  void refusesAFilter() throws IOException {
    assertThat(refusalOf("Guard")).contains("Guard", "only a servlet can run in an enclave");
  }

  private String refusalOf(String name) throws IOException {
    Path war =
        Wars.ofClass(
            folder.resolve("app.war"), Wars.TEST_CLASSES, "com/example/refused/" + name + ".class");
    return Partitioning.run(
        2,
        folder,
        "<Enclave><EntryClass>com.example.refused." + name + "</EntryClass></Enclave>",
        "--archive",
        war,
        "--classpath",
        StockTomcat.home(11).resolve("lib/servlet-api.jar"));
  }
}
