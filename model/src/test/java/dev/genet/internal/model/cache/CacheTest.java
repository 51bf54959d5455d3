package dev.genet.internal.model.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.Enclave;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;

class CacheTest {
  private static final Key KEY = Key.of("test");
  private static final SortedMap<String, byte[]> VALUE = new TreeMap<>(Map.of("a", new byte[] {1}));

  /** To this one, every file has long been as it is. */
  private static final Clock LATER = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));

  @TempDir Path folder;

  private Store store() {
    return new Store(folder.resolve("cache"), 1 << 20);
  }

  private Cache cache(String build, Clock clock) {
    return new Cache(store(), cache -> build, clock, null);
  }

  /** Writes until the file system's clock has moved on. */
  private static void rewrite(Path file, String text) throws IOException {
    Object before = Files.getAttribute(file, "unix:ctime");
    FileTime modified = Files.getLastModifiedTime(file);
    do {
      Files.setLastModifiedTime(Files.writeString(file, text), modified);
    } while (Files.getAttribute(file, "unix:ctime").equals(before));
  }

  @Test
  void keysOfDifferentPartsDiffer() {
    assertThat(
            Stream.of(
                    KEY,
                    Key.of("other"),
                    KEY.with(""),
                    KEY.with(new byte[0]),
                    KEY.with(List.of()),
                    KEY.with(List.of("")),
                    KEY.with("ab"),
                    KEY.with("a").with("b"),
                    KEY.with("b").with("a"),
                    KEY.with(List.of("a", "b")),
                    KEY.with(List.of("ab", "")),
                    KEY.with("\ud800"),
                    KEY.with("\ud801"),
                    KEY.with(VALUE),
                    KEY.with(new TreeMap<>(Map.of("a", new byte[] {2}))),
                    KEY.with(new TreeMap<>(Map.of("b", new byte[] {1}))))
                .map(Key::digest))
        .doesNotHaveDuplicates();
  }

  @Test
  void servesOnlyTheBuildOfGenetThatStored() {
    cache("one", LATER).put(KEY, Format.FILES, VALUE);
    assertThat(cache("one", LATER).get(KEY, Format.FILES, TreeMap::new))
        .containsExactlyEntriesOf(VALUE);
    assertThat(cache("two", LATER).find(KEY, Format.FILES)).isNull();
  }

  @Test
  void ownBuildHasGenetsModulesAndItsLibraries() throws Exception {
    for (Class<?> type : List.of(Cache.class, Enclave.class, ClassReader.class)) {
      assertThat(OwnBuild.files())
          .contains(Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()));
    }
  }

  @Test
  void remembersADigestOnlyOfAFileThatHasSettled() throws IOException {
    Path file = Files.writeString(folder.resolve("a.jar"), "abc");
    Key inodes = Snapshot.of(List.of(file)).key();
    Clock then =
        Clock.fixed(
            ((FileTime) Files.getAttribute(file, "unix:ctime")).toInstant(), ZoneOffset.UTC);
    String digest = cache("", then).sha256(file);
    assertThat(digest).isEqualTo(Cache.NONE.sha256(file)).startsWith("ba7816bf8f01cfea");
    assertThat(store().read(inodes)).isNull();

    assertThat(cache("", LATER).sha256(file)).isEqualTo(digest);
    assertThat(store().read(inodes)).isEqualTo(digest.getBytes(UTF_8));
  }

  /** Distributions link such files to /etc, and leave links that lead nowhere. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "lib/security/cacerts",
        "conf/security/java.security",
        "lib/tzdb.dat",
        "lib/modules",
        "lib/libnio.so",
        "lib/server/libjvm.so",
        "legal/java.base/LICENSE",
        "bin/java",
        "release"
      })
  void seesAChangeToAFileOfTheJdkThatKeepsItsSizeAndTime(String name) throws IOException {
    Cache cache = cache("", LATER);
    Path home = folder.resolve("jdk");
    Files.createSymbolicLink(
        Files.createDirectories(home.resolve("lib")).resolve("src.zip"), folder.resolve("absent"));
    Files.createDirectories(home.resolve(name).getParent());
    String without = cache.digestOfJdk(home);

    Path file = Files.writeString(folder.resolve("in-etc"), "one");
    Files.createSymbolicLink(home.resolve(name), file);
    String before = cache.digestOfJdk(home);
    assertThat(before).isNotEqualTo(without);

    rewrite(file, "one");
    assertThat(cache.digestOfJdk(home)).isEqualTo(before);
    rewrite(file, "two");
    assertThat(cache.digestOfJdk(home)).isNotEqualTo(before);
  }

  @Test
  void hasNoDigestOfWhatIsNoFile() {
    assertThatThrownBy(() -> cache("", LATER).sha256(Path.of("/dev/null")))
        .isInstanceOf(UncheckedIOException.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsABuildsResultsUnlessAnInputChangedMeanwhile(boolean changes) throws IOException {
    Path file = Files.writeString(folder.resolve("a.jar"), "one");
    Cache cache = cache("", LATER);
    Key key;
    try (Cache build = cache.forOneBuild()) {
      key = KEY.with(build.sha256(file));
      if (changes) {
        rewrite(file, "two");
        rewrite(file, "one");
      }
      build.put(key, Format.FILES, VALUE);
      assertThat(cache.find(key, Format.FILES)).isNull();
    }
    assertThat(cache.find(key, Format.FILES) == null).isEqualTo(changes);
    assertThat(folder.resolve("cache")).isDirectoryNotContaining("glob:**.draft*");
  }

  @Test
  void isDisturbedByAFileThatChangedBeforeItsDigestWasAskedFor() throws IOException {
    Path file = Files.writeString(folder.resolve("a.jar"), "one");
    try (Cache build = cache("", Clock.systemUTC()).forOneBuild()) {
      // The file system's clock may lag by a tick.
      rewrite(file, "two");
      rewrite(file, "three");
      rewrite(file, "four");
      assertThat(build.sha256(file)).isNotEmpty();
      assertThat(build.isUndisturbed()).isFalse();
    }
  }
}
