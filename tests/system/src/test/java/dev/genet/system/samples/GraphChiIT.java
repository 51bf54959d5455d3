package dev.genet.system.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.audit.Claim;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The PageRank sample. One enclave holds the entry classes of both boundaries that run. */
@Slow
class GraphChiIT {
  private static final Path MODULE = App.CHECKOUT.resolve("samples/graphchi-pagerank");
  private static final String MAIN = "com.example.pagerank.Main";

  private static App sample;

  @BeforeAll
  static void partition(@TempDir Path folder) throws IOException {
    sample = App.empty(folder);
    if (Runtime.version().feature() > 21) {
      // As in the enclave. The plain program would warn of GraphChi's use of it.
      sample.jvmOptions.add("--sun-misc-unsafe-memory-access=allow");
    }
    sample.classPath.addAll(List.of(MODULE + "/target/classes", MODULE + "/target/lib/*"));
    Files.writeString(
        sample.config,
        Files.readString(MODULE.resolve("src/main/genet/batch.xml"))
            .replace(
                "</Enclave>",
                "<EntryClass>com.example.pagerank.enclave.VertexRanker</EntryClass></Enclave>"));
    sample.tryPartition().succeeded();
  }

  @ParameterizedTest
  @CsvSource({"batch, BatchRanker", "update, VertexRanker"})
  void givesTheRanksOfGraphChisOwnProgram(String boundary, String entryClass) throws IOException {
    Files.deleteIfExists(sample.config.resolveSibling("owner-keys.txt"));
    String partitioned = sample.mainClass(MAIN).partitioned(boundary, "2000").succeeded();
    String plain = sample.plain(boundary, "2000").succeeded();
    assertThat(plain).contains(entryClass + " on the host", "Every rank is the plain program's");
    assertThat(partitioned).isEqualTo(plain.replace("on the host", "in the enclave"));
  }

  @Test
  void theWholeProgramRunsOnMounts(@TempDir Path folder) throws IOException {
    App whole = App.empty(folder).mainClass(MAIN);
    whole.classPath.addAll(sample.classPath);
    Files.copy(MODULE.resolve("src/main/genet/main.xml"), whole.config);
    whole.tryPartition().succeeded();
    String[] halves = whole.partitioned("main", "2000").succeeded().split("On .*:\n", -1);
    assertThat(halves[0]).contains("WholeProgram in the enclave");
    assertThat(halves[2]).hasLineCount(20).isEqualTo(halves[1]);
    assertThat(Files.readString(folder.resolve("shards/graph"), ISO_8859_1))
        .doesNotContain(Files.readString(folder.resolve("input/edges.txt")).substring(0, 16));
  }

  @Test
  void keepsGraphChisUpdateAndNotItsEngine() throws IOException {
    assertThat(Claim.allIn(sample.output))
        .anyMatch(kept -> kept.name().startsWith("edu.cmu.graphchi.apps.Pagerank#update"))
        .noneMatch(kept -> kept.name().contains("GraphChiEngine"));
  }

  @Test
  void refusesCellsThatItDidNotMakeForThisStep() throws IOException {
    App.javac(
        sample.classes,
        List.of("-cp", MODULE + "/target/classes"),
        """
        import com.example.pagerank.enclave.VertexRanker;
        import java.util.Arrays;
        public class Cells {
          public static void main(String[] arguments) {
            VertexRanker ranker = new VertexRanker();
            byte[] first = ranker.update(0, 7, 1, new byte[0]);
            byte[] share = Arrays.copyOfRange(first, 16, 32);
            byte[] changed = share.clone();
            changed[15]++;
            pass("intact", ranker, 1, share);
            pass("changed", ranker, 1, changed);
            pass("cut", ranker, 1, Arrays.copyOf(share, 15));
            pass("rank", ranker, 1, Arrays.copyOf(first, 16));
            pass("stale", ranker, 2, share);
            pass("foreign", new VertexRanker(), 1, share);
          }
          static void pass(String what, VertexRanker ranker, int iteration, byte[] cell) {
            try {
              ranker.update(iteration, 8, 1, cell);
              System.out.println(what + " accepted");
            } catch (RuntimeException e) {
              System.out.println(what + " " + e.getClass().getSimpleName());
            }
          }
        }
        """);
    assertThat(sample.mainClass("Cells").same().lines())
        .containsExactly(
            "intact accepted",
            "changed InputRejectedException",
            "cut InputRejectedException",
            "rank InputRejectedException",
            "stale InputRejectedException",
            "foreign InputRejectedException");
  }

  @Test
  void explainsWrongArguments() {
    assertThat(sample.mainClass(MAIN).partitioned("batch", "few").refused()).contains("VERTICES");
  }
}
