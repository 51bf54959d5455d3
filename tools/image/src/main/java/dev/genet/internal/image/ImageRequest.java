package dev.genet.internal.image;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * All that a front end says of an image. What is null has a default.
 *
 * @param libraries what the archive needs beside itself; those that it holds are left out
 * @param base the name of an image in a registry, or the path of a tar file
 * @param name the image's own, with a tag
 * @param destination the archive's path in the image
 */
public record ImageRequest(
    Path archive,
    List<Path> libraries,
    @Nullable String mainClass,
    @Nullable String base,
    @Nullable String name,
    @Nullable String destination,
    Path output) {

  /** A base as a build file gives it: a file's path starts at that build's folder. */
  public static String baseFrom(Path folder, String base) {
    return BaseImage.isFile(folder, base) ? folder.resolve(base).toString() : base;
  }

  /** Writes the output as a whole or not at all, and returns what a front end prints. */
  public List<String> write(Consumer<String> progress) {
    Platform.requireLinux();
    try {
      Path scratch = Files.createTempDirectory("genet-image");
      try {
        return new ImageWriter(this, scratch, progress).write();
      } finally {
        PathUtils.deleteDirectory(scratch);
      }
    } catch (IOException e) {
      throw new BadInputException(
          output,
          "cannot be written ("
              + e
              + "). Check the path, its permissions and the free space. [GEN401]");
    }
  }
}
