package dev.genet.internal.partitioner.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.jvm.FileDigests;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.model.Revision;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.Result;
import dev.genet.internal.partitioner.deploy.Deployment;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.kit.loopback.TestKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pipeline here writes a few small files. */
class DriverTest {
  private static final SigningKey KEY = TestKeys.of("EC");

  @TempDir Path folder;
  private SigningKey key = KEY;
  private Map<Path, String> coordinates = Map.of();
  private List<Path> classPath;
  private Cache cache;
  private IORunnable meanwhile = () -> {};

  @BeforeEach
  void build() throws IOException {
    for (String file :
        List.of(
            "genet.xml",
            "app.jar",
            "classes/A.class",
            "found.jar",
            "mount/data",
            "jdk/lib/modules")) {
      write(file, "one");
    }
    classPath = List.of(at("classes"), at("absent.jar"));
    cache = Cache.in(at("cache"));
    assertThat(run().wasUpToDate()).isFalse();
  }

  private Path at(String name) {
    return folder.resolve(name);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(at(name).getParent());
    return Files.writeString(at(name), text);
  }

  private Driver.Outcome run() {
    return Driver.run(
        new Request(
            at("genet.xml"),
            classPath,
            coordinates,
            Revision.UNKNOWN,
            at("out"),
            at("jdk"),
            key,
            null,
            cache),
        new Deployment(at("app.jar"), at("app-genet.jar")),
        () -> Uncheck.get(this::pipeline));
  }

  private Result pipeline() throws IOException {
    meanwhile.run();
    FileUtils.deleteDirectory(at("out").toFile());
    for (String file : List.of("out/enclave.jar", "out/runtime/release", "app-genet.jar")) {
      write(file, "one");
    }
    return new Result(
        List.of("summary"),
        List.of(new Diagnostic("here", "careful")),
        List.of(at("found.jar"), at("sought.jar"), at("mount")),
        FileDigests.below(at("out")));
  }

  private void assertBuildsOnce() {
    assertThat(List.of(run().wasUpToDate(), run().wasUpToDate())).containsExactly(false, true);
  }

  @Test
  void repeatsTheBuildsWordsIfFilesWereOnlyWrittenAgain() throws IOException {
    write("classes/A.class", "one");
    assertThat(run())
        .isEqualTo(
            new Driver.Outcome(
                true, List.of("summary"), List.of(new Diagnostic("here", "careful"))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "genet.xml",
        "app.jar",
        "classes/A.class",
        "classes/B.class",
        "absent.jar",
        "found.jar",
        "sought.jar",
        "mount/data",
        "jdk/lib/modules",
        "jdk/conf/new",
        "out/enclave.jar",
        "out/runtime/release",
        "out/runtime/extra",
        "app-genet.jar"
      })
  void buildsWhenAFileChangesOrAppears(String name) throws IOException {
    FileTime time = Files.getLastModifiedTime(Files.exists(at(name)) ? at(name) : folder);
    Files.setLastModifiedTime(write(name, "two"), time);
    assertBuildsOnce();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "classes/A.class",
        "found.jar",
        "out",
        "out/runtime/release",
        "app-genet.jar",
        "cache"
      })
  void buildsWhenAFileIsGone(String name) throws IOException {
    FileUtils.forceDelete(at(name).toFile());
    assertBuildsOnce();
  }

  @ParameterizedTest
  @ValueSource(strings = {"found.jar", "out/enclave.jar"})
  void buildsWhenAFileBecomesALinkToItsLike(String name) throws IOException {
    Files.createSymbolicLink(at(name), Files.move(at(name), at("elsewhere")));
    assertBuildsOnce();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mount/empty", "out/runtime/empty"})
  void buildsWhenAFolderAppears(String name) throws IOException {
    Files.createDirectory(at(name));
    assertBuildsOnce();
  }

  @Test
  void buildsWhenTheRequestDiffers() {
    key = TestKeys.of("EC");
    assertBuildsOnce();
    coordinates = Map.of(at("found.jar"), "a:b:1");
    assertBuildsOnce();
    classPath = List.of(classPath.get(1), classPath.get(0));
    assertBuildsOnce();
  }

  @Test
  void alwaysBuildsWithoutACacheOrWithOneThatCannotBeWritten() {
    for (Cache other : List.of(Cache.NONE, Cache.in(at("genet.xml/cache")))) {
      cache = other;
      assertThat(List.of(run().wasUpToDate(), run().wasUpToDate())).containsOnly(false);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"classes/A.class", "mount/data"})
  void buildsAgainAfterAnEditDuringTheBuild(String name) throws IOException {
    write("genet.xml", "two");
    meanwhile =
        () -> {
          // The file system's clock may lag by a tick.
          Instant now = Instant.now();
          while (!Files.getLastModifiedTime(write(name, "two")).toInstant().isAfter(now)) {
            Thread.onSpinWait();
          }
        };
    assertThat(run().wasUpToDate()).isFalse();
    meanwhile = () -> {};
    assertBuildsOnce();
  }

  @Test
  void failsEachTimeWhileTheInputIsBad() throws IOException {
    write("genet.xml", "bad");
    meanwhile =
        () -> {
          throw new BadInputException("genet.xml", "is bad");
        };
    assertThatThrownBy(this::run).isInstanceOf(BadInputException.class);
    assertThatThrownBy(this::run).isInstanceOf(BadInputException.class);
  }
}
