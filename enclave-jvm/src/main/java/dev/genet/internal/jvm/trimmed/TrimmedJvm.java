package dev.genet.internal.jvm.trimmed;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Platform;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.config.Jvm;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A build of the trimmed HotSpot, in the user's cache. */
public final class TrimmedJvm {
  static final String LIBRARY = "libjvm.so";

  private final Recipe recipe;
  private final Path cache = Cache.home().resolve("jvm");
  private final Path library;

  /** {@code debug} asks for HotSpot's assertions. */
  public TrimmedJvm(JdkTarget target, Jvm.Compiler compiler, boolean debug) {
    OpenJdkSource source =
        OpenJdkSource.of(target)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "The trimmed JVM",
                        "needs JDK 17 or 25, and the enclave's is "
                            + target.release()
                            + ". Name one of those with --jdk or a toolchain, or use <Jvm>stock</Jvm>. [GEN433]"));
    recipe = new Recipe(source, compiler, debug);
    library = cache.resolve(recipe.name()).resolve(LIBRARY);
  }

  public static boolean existsFor(JdkTarget target) {
    return OpenJdkSource.of(target).isPresent();
  }

  public boolean isBuilt() {
    return Files.exists(library);
  }

  /** Throws if it is not built. */
  public Path library() {
    if (!isBuilt()) {
      throw new BadInputException(
          "<Jvm>",
          ("is trimmed, and %s has no such JVM for JDK %d and this release of Genet. Build it once with genet jvm"
                  + " --compiler %s, or the Maven goal jvm with -Dgenet.compiler=%s. [GEN430]")
              .formatted(
                  cache, recipe.source().target.release(), recipe.compiler(), recipe.compiler()));
    }
    return library;
  }

  public static boolean canBeBuiltHere() {
    return Platform.isLinux() && System.getProperty("os.arch").equals("amd64");
  }

  /**
   * Builds what the cache lacks, and returns a home with the JDK's class library.
   *
   * @param source OpenJDK's tarball, or null to download it
   */
  public Path build(Path jdk, @Nullable Path source, Consumer<String> progress) {
    if (!canBeBuiltHere()) {
      throw new BadInputException(
          "This machine", "is not Linux on x86-64. Use the stock JVM. [GEN431]");
    }
    if (source != null) {
      recipe.source().check(source);
    }
    try (JdkImage image = new JdkImage(jdk);
        FileChannel lock =
            FileChannel.open(
                Files.createDirectories(cache).resolve(recipe.name() + ".lock"), CREATE, WRITE)) {
      if (lock.tryLock() == null) {
        progress.accept("Waiting for another build");
        lock.lock();
      }
      if (!isBuilt()) {
        requireBuildable(image.home());
        new HotSpotBuild(cache.resolve(recipe.name()), progress)
            .run(
                recipe,
                source != null ? source : recipe.source().tarball().into(cache, progress),
                jdk);
      }
      return JvmHome.of(library, jdk);
    } catch (IOException e) {
      throw new BadInputException(
          cache,
          "cannot be written ("
              + e
              + "). Set XDG_CACHE_HOME to a folder with 2 GB of free space. [GEN401]");
    }
  }

  private void requireBuildable(Path jdk) throws IOException {
    BuildPackages.require();
    for (Path path : new Path[] {cache, jdk}) {
      if (!path.toRealPath().toString().matches("[\\w/.+@-]+")) {
        throw new BadInputException(
            path,
            "has a space or a special character, which OpenJDK's build cannot take. "
                + (path == cache ? "Set XDG_CACHE_HOME to another folder." : "Name another JDK.")
                + " [GEN431]");
      }
    }
  }
}
