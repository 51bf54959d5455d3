package dev.genet.internal.model.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
  private static final long LIMIT = 1 << 20;
  private static final Key KEY = keyOf(0);

  @TempDir Path parent;
  private Path folder;
  private Store store;

  @BeforeEach
  void open() {
    folder = parent.resolve("genet/build");
    store = new Store(folder, LIMIT);
  }

  private static Key keyOf(int number) {
    return Key.of("test").with("" + number);
  }

  private static byte[] valueOf(int number, int size) {
    byte[] value = new byte[size];
    Arrays.fill(value, (byte) number);
    return value;
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private Path fileOf(Key key) {
    return folder.resolve("test-" + key.digest() + ".entry");
  }

  private long used() throws IOException {
    return files().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  private static void chmod(Path path, String mode) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  @Test
  void keepsAValueWhereOnlyItsUserCanLook() throws IOException {
    assertThat(store.read(KEY)).isNull();
    store.write(KEY, valueOf(1, 200_000));
    assertThat(new Store(folder, LIMIT).read(KEY)).isEqualTo(valueOf(1, 200_000));
    assertThat(files()).containsExactly(fileOf(KEY));
    assertThat(Stream.of(folder, fileOf(KEY)).map(StoreTest::modeOf))
        .containsExactly("rwx------", "rw-------");
  }

  private static String modeOf(Path path) {
    try {
      return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void findsNothingInAnEntryWithAnyByteChangedOrCutOff() throws IOException {
    store.write(KEY, valueOf(1, 40));
    byte[] whole = Files.readAllBytes(fileOf(KEY));
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= 1;
      for (byte[] damaged :
          List.of(changed, Arrays.copyOf(whole, at), Arrays.copyOf(whole, whole.length + 1))) {
        Files.write(fileOf(KEY), damaged);
        assertThat(store.read(KEY)).isNull();
      }
    }
    store.write(KEY, valueOf(1, 40));
    assertThat(store.read(KEY)).isEqualTo(valueOf(1, 40));
  }

  @Test
  void takesNeitherAnotherKeysEntryNorALink() throws IOException {
    store.write(KEY, valueOf(1, 40));
    Files.copy(fileOf(KEY), fileOf(keyOf(1)));
    assertThat(store.read(keyOf(1))).isNull();
    Files.createSymbolicLink(fileOf(KEY), Files.move(fileOf(KEY), parent.resolve("elsewhere")));
    assertThat(store.read(KEY)).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rwxrwx---", "rwx----w-"})
  void passesOverWhatOthersCanWrite(String mode) throws IOException {
    store.write(KEY, valueOf(1, 40));
    chmod(folder, mode);
    assertThat(store.read(KEY)).isNull();
    store.write(keyOf(1), valueOf(1, 40));
    assertThat(files()).containsExactly(fileOf(KEY));

    chmod(folder, "rwx------");
    assertThat(store.read(KEY)).isNotNull();
    chmod(fileOf(KEY), mode);
    assertThat(store.read(KEY)).isNull();
  }

  @Test
  void passesOverWhatAnotherUserOwns() throws IOException {
    store.write(KEY, valueOf(1, 40));
    assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "Only root can give a file away");
    for (Path path : List.of(folder, fileOf(KEY))) {
      Files.setAttribute(path, "unix:uid", 12345);
      assertThat(store.read(KEY)).isNull();
      Files.setAttribute(path, "unix:uid", 0);
      assertThat(store.read(KEY)).isNotNull();
    }
  }

  @Test
  void doesWithoutAFolderThatCannotBeMade() throws IOException {
    Files.createFile(parent.resolve("genet"));
    store.write(KEY, valueOf(1, 40));
    assertThat(store.read(KEY)).isNull();
  }

  @Test
  void staysWithinItsBoundAndKeepsWhatIsUsed() throws IOException {
    store.write(KEY, valueOf(0, 100_000));
    Path foreign =
        Files.setLastModifiedTime(
            Files.createFile(folder.resolve("notes.txt")), FileTime.fromMillis(0));
    for (int i = 1; i < 40; i++) {
      store.write(keyOf(i), valueOf(i, 100_000));
      Files.setLastModifiedTime(fileOf(keyOf(i)), FileTime.fromMillis(1000L * i));
      Files.setLastModifiedTime(fileOf(KEY), FileTime.fromMillis(0));
      assertThat(store.read(KEY)).isNotNull();
      assertThat(used()).isLessThanOrEqualTo(LIMIT);
    }
    assertThat(store.read(keyOf(1))).isNull();
    assertThat(store.read(keyOf(38))).isNotNull();
    assertThat(foreign).exists();

    store.write(keyOf(40), valueOf(0, (int) LIMIT));
    assertThat(store.read(keyOf(40))).isNull();
    assertThat(store.read(KEY)).isNotNull();
  }

  /** A build that is killed leaves a draft, whole or in part. */
  @Test
  void neverServesADraftAndReclaimsItsRoom() throws IOException {
    Store.Draft unused = store.draft(KEY, valueOf(1, 200_000));
    Path draft = Files.setLastModifiedTime(files().get(0), FileTime.fromMillis(0));
    Store next = new Store(folder, LIMIT);
    assertThat(next.read(KEY)).isNull();
    for (int i = 0; i < 5; i++) {
      next.write(keyOf(i), valueOf(i, 200_000));
    }
    assertThat(draft).doesNotExist();
    assertThat(next.read(KEY)).isEqualTo(valueOf(0, 200_000));
  }

  @Test
  void givesWholeValuesOrNoneWhileOthersWriteAndEvict() {
    AtomicInteger found = new AtomicInteger();
    List<CompletableFuture<Void>> builds =
        IntStream.range(0, 4)
            .mapToObj(
                build ->
                    CompletableFuture.runAsync(
                        () -> {
                          Store own = new Store(folder, LIMIT);
                          for (int i = 0; i < 100; i++) {
                            int number = (i + build) % 24;
                            own.write(keyOf(number), valueOf(number, 70_000));
                            byte[] value = own.read(keyOf(number));
                            if (value != null) {
                              assertThat(Arrays.equals(value, valueOf(number, 70_000))).isTrue();
                              found.incrementAndGet();
                            }
                          }
                        },
                        work -> new Thread(work).start()))
            .toList();
    builds.forEach(CompletableFuture::join);
    assertThat(found).hasPositiveValue();
  }
}
