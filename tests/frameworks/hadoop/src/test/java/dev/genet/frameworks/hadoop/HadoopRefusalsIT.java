package dev.genet.frameworks.hadoop;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks that cannot work in an enclave fail the build. */
class HadoopRefusalsIT {
  @TempDir Path folder;

  private String refusalOf(String source) throws IOException {
    App app = App.empty(folder).mainClass("Task");
    app.classPath.add(HadoopJobs.client());
    try (Stream<Path> jars = Files.list(Path.of(HadoopJobs.client()).getParent())) {
      App.javac(
          app.classes, List.of("-cp", jars.map(Path::toString).collect(joining(":"))), source);
    }
    return app.configure("Task").tryPartition().refused();
  }

  @Test
  void oldApi() throws IOException {
    assertThat(
            refusalOf(
                """
                import org.apache.hadoop.mapred.*;
                public class Task extends MapReduceBase implements Mapper<Object, Object, Object, Object> {
                  public static void main(String[] arguments) {}
                  public void map(Object key, Object value, OutputCollector<Object, Object> out, Reporter reporter) {}
                }
                """))
        .contains("Task", "old mapred API", "Extend org.apache.hadoop.mapreduce.Mapper");
  }

  @Slow
  @Test
  void whatStaysOnTheHost() throws IOException {
    assertThat(
            refusalOf(
                """
                import org.apache.hadoop.mapreduce.*;
                public class Task extends Mapper<Object, Object, Object, Object> {
                  public static void main(String[] arguments) throws Exception {
                    Job.getInstance().submit();
                  }
                  protected void setup(Context context) {
                    context.getOutputCommitter();
                  }
                }
                """))
        .containsPattern("Task#setup.*\\s*.*#getOutputCommitter.*MultipleOutputs");
  }
}
