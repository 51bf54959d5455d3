package dev.genet.frameworks.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job with tracking on. */
@Slow
class HadoopTaintIT {
  @TempDir Path folder;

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
