package dev.genet.kit.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** For what several test classes share, and so must outlast their temporary folders. */
public final class Scratch {
  private Scratch() {}

  /** A new folder, which goes when this JVM ends. */
  public static Path folder(String name) throws IOException {
    Path folder = Files.createTempDirectory("genet-" + name);
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
    return folder;
  }
}
