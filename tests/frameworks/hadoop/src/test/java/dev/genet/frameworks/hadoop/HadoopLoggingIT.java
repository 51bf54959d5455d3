package dev.genet.frameworks.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The logging library that Hadoop's tasks use. */
@Slow
class HadoopLoggingIT {
  @TempDir Path folder;

  @Test
  void log4jAsAnInstalledHadoopHasIt() throws Exception {
    App app = App.empty(folder);
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(
            App.CHECKOUT.resolve("tests/frameworks/yarn/target/lib"), "reload4j-*")) {
      app.classPath.add(jars.iterator().next().toString());
    }
    App.javac(
        app.classes,
        List.of("-cp", app.classPath.get(1)),
        """
        public class Main {
          public static void main(String[] arguments) { new Job().run(); }
          static class Job {
            void run() {
              org.apache.log4j.Logger.getLogger("job").info("below the threshold");
              org.apache.log4j.Logger.getLogger("job").warn("heard");
            }
          }
        }
        """);
    app.file(
        "log4j.properties",
        """
        log4j.rootLogger=INFO,console
        log4j.appender.console = org.apache.log4j.ConsoleAppender
        log4j.appender.console.Threshold=WARN
        log4j.appender.console.layout=org.apache.log4j.PatternLayout
        log4j.appender.console.layout.ConversionPattern=%p %c{2}: %m%n
        log4j.appender.unused=org.example.Absent
        """);
    assertThat(app.partition("Main.Job").same()).isEqualTo("WARN job: heard\n");
  }
}
