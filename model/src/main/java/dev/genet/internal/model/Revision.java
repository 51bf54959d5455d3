package dev.genet.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a build knows of the program that it partitions.
 *
 * @param coordinates {@code group:artifact:version}
 * @param commit ends in {@code -dirty} if tracked files had changes
 */
public record Revision(@Nullable String coordinates, @Nullable String commit) {
  public static final Revision UNKNOWN = new Revision(null, null);

  /** A project that is not under Git has no commit, nor has one on a machine without Git. */
  public static Revision in(Path projectFolder, @Nullable String coordinates) {
    try {
      Process git =
          new ProcessBuilder(
                  "git",
                  "--no-optional-locks",
                  "describe",
                  "--always",
                  "--dirty",
                  "--abbrev=64",
                  "--exclude=*")
              .directory(projectFolder.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String commit = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
      return new Revision(coordinates, commit.isEmpty() ? null : commit);
    } catch (IOException noGit) {
      return new Revision(coordinates, null);
    }
  }
}
