package dev.genet.kit.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Javac;
import dev.genet.kit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;

/** A JAR for a test. In a folder, its classes would count as the application's. */
public final class Library {
  private final Path classes;
  private final Path jar;

  public Library(Path folder, String name, String... sources) throws IOException {
    classes = Files.createTempDirectory(folder, name);
    jar = Files.createTempDirectory(folder, name).resolve(name + ".jar");
    Javac.compileInto(classes, List.of(), sources);
  }

  public Library file(String path, String text) throws IOException {
    Files.writeString(pathOf(path), text);
    return this;
  }

  /** Where to write a file of the JAR. */
  public Path pathOf(String file) throws IOException {
    Files.createDirectories(classes.resolve(file).getParent());
    return classes.resolve(file);
  }

  public Path pack() {
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    assertThat(
            tool.run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), "."))
        .isZero();
    return jar;
  }

  /** An application with this library on its class path. */
  public Project usedBy(String... sources) {
    return Project.of("class Unrelated {}")
        .compile(List.of("-cp", pack().toString()), sources)
        .library(jar);
  }
}
