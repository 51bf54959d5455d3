package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs of the other tests, with tracking on. {@code -Dgenet.taint} runs them all so. */
class TaintCorpusIT {
  @TempDir Path folder;

  @Test
  void valuesCrossAsInThePlainProgram() throws Exception {
    App app =
        App.of(folder, com.example.values.Main.class).partition("Mirror", App.tracking("implicit"));
    List.of("in", "out", "copyBack", "graphs", "exceptions").forEach(app::same);
    app.assertEnclaveVerifies();
  }

  @Test
  void aMapperCannotWriteASecret() throws IOException {
    HadoopJobs jobs = new HadoopJobs(folder);
    jobs.partition(
        HadoopJobs.entry("Parser"),
        "<Taint>explicit</Taint>",
        "<Secret>org.apache.hadoop.io.Text#toString</Secret>");
    Outcome run = jobs.local(jobs.partitionedJar, "-Dout=blocked", "-Dreadings.scale=2", "sums");
    assertThat(run.out() + run.err())
        .contains(
            "OutputBlockedException: The key that the task writes is secret.",
            "sums succeeded: false");
  }
}
