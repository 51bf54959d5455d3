package dev.genet.internal.model.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.input.UnsynchronizedByteArrayInputStream;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Results by their keys, to each of which it adds Genet's own build. It only saves time: what it
 * cannot read, trust or write is made anew. Threads and processes may share it.
 */
public final class Cache implements AutoCloseable {
  /** Keeps nothing, and touches no folder. */
  public static final Cache NONE = new Cache(null, cache -> "", Clock.systemUTC(), null);

  private static final long LIMIT = 2L << 30;

  /** A file this young could be written again within the same tick of its file system's clock. */
  private static final Duration TICK = Duration.ofSeconds(2);

  /** Tells one build of Genet from another. */
  interface Build {
    String digest(Cache cache);
  }

  private final @Nullable Store store;
  private final Build build;
  private final Clock clock;
  private final @Nullable Transaction transaction;

  Cache(@Nullable Store store, Build build, Clock clock, @Nullable Transaction transaction) {
    this.store = store;
    this.build = build;
    this.clock = clock;
    this.transaction = transaction;
  }

  /** In {@code $GENET_BUILD_CACHE}, or else below {@link #home}. */
  public static Cache ofUser() {
    String named = System.getenv("GENET_BUILD_CACHE");
    return in(named == null || named.isEmpty() ? home().resolve("build") : Path.of(named));
  }

  public static Cache in(Path folder) {
    return new Cache(new Store(folder, LIMIT), OwnBuild::digest, Clock.systemUTC(), null);
  }

  /** The folder of all that Genet keeps for this user. */
  public static Path home() {
    String named = System.getenv("XDG_CACHE_HOME");
    String home = Objects.toString(System.getenv("HOME"), System.getProperty("user.home"));
    return (named != null && named.startsWith("/") ? Path.of(named) : Path.of(home, ".cache"))
        .resolve("genet");
  }

  /**
   * This cache for one build, which reads each file's digest once. What it is given is stored when
   * it is closed, and only if it {@link #isUndisturbed}.
   */
  public Cache forOneBuild() {
    return store == null ? this : new Cache(store, build, clock, new Transaction(clock));
  }

  /** Whether a key is worth working out. */
  public boolean isOn() {
    return store != null;
  }

  /** What is stored under the key, or else what {@code make} returns, which is then stored. */
  public <T> T get(Key key, Format<T> format, Supplier<T> make) {
    T value = find(key, format);
    if (value == null) {
      value = make.get();
      put(key, format, value);
    }
    return value;
  }

  public <T> @Nullable T find(Key key, Format<T> format) {
    byte[] bytes = store == null ? null : store.read(key.with(build.digest(this)));
    if (bytes == null) {
      return null;
    }
    try {
      return format.read(
          new DataInputStream(
              UnsynchronizedByteArrayInputStream.builder().setByteArray(bytes).get()));
    } catch (IOException e) {
      throw new IllegalStateException("The format of " + key.kind() + " misreads itself", e);
    }
  }

  public <T> void put(Key key, Format<T> format, T value) {
    if (store == null) {
      return;
    }
    UnsynchronizedByteArrayOutputStream bytes = UnsynchronizedByteArrayOutputStream.builder().get();
    try {
      format.write(value, new DataOutputStream(bytes));
    } catch (IOException e) {
      throw new IllegalStateException("The format of " + key.kind() + " cannot write", e);
    }
    Store.Draft draft = store.draft(key.with(build.digest(this)), bytes.toByteArray());
    if (transaction == null) {
      draft.publish();
    } else {
      transaction.drafts.add(draft);
    }
  }

  /**
   * A digest of what these files and folders hold, wherever they lie. It follows links, and tells
   * an absent file from any other. It reads them only if one was written since the last time.
   *
   * @throws UncheckedIOException if one cannot be read
   */
  public String digestOf(List<Path> paths) {
    return Key.of("paths").with(paths.stream().map(this::sha256).toList()).digest();
  }

  /** Of a file, in hex, and as cheap as {@link #digestOf}. */
  public String sha256(Path file) {
    return digestOfGroup(List.of(file));
  }

  /** For a key, in place of the JDK's files: all that a build reads, runs or copies of them. */
  public String digestOfJdk(Path home) {
    return store == null
        ? ""
        : digestOfGroup(
            Stream.of("release", "bin", "conf", "legal", "lib").map(home::resolve).toList());
  }

  /** For paths that change together: one entry remembers them all. */
  String digestOfGroup(List<Path> paths) {
    return transaction == null
        ? remembered(paths)
        : transaction.digests.computeIfAbsent(paths, this::remembered);
  }

  /** Notes how these are now, without reading them. All that is digested is watched too. */
  public void watch(List<Path> paths) throws IOException {
    if (transaction != null) {
      for (Path path : paths) {
        transaction.watch(Snapshot.of(List.of(path)));
      }
    }
  }

  /** Whether nothing that is watched has changed since {@link #forOneBuild}. */
  public boolean isUndisturbed() {
    return transaction == null || transaction.isUndisturbed();
  }

  @Override
  public void close() {
    if (transaction != null) {
      transaction.end();
    }
  }

  private String remembered(List<Path> paths) {
    try {
      Instant settled = clock.instant().minus(TICK);
      Snapshot snapshot = Snapshot.of(paths);
      if (transaction != null) {
        transaction.watch(snapshot);
      }
      if (store == null || snapshot.changedBetween(settled, Instant.MAX)) {
        return snapshot.digest();
      }
      Key key = snapshot.key();
      byte[] known = store.read(key);
      if (known != null) {
        return new String(known, UTF_8);
      }
      String digest = snapshot.digest();
      if (snapshot.isCurrent()) {
        store.write(key, digest.getBytes(UTF_8));
      }
      return digest;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
