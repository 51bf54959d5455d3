package dev.genet.internal.model.cache;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.input.UnsynchronizedByteArrayInputStream;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Results by their keys, to each of which it adds Genet's own build. It only saves time: what it
 * cannot read, trust or write is made anew. Threads and processes may share it.
 */
public final class Cache {
  /** Keeps nothing, and touches no folder. */
  public static final Cache NONE = new Cache(null, cache -> "");

  private static final long LIMIT = 2L << 30;

  /** Tells one build of Genet from another. */
  interface Build {
    String digest(Cache cache);
  }

  private final @Nullable Store store;
  private final Build build;
  private @Nullable String buildDigest;

  Cache(@Nullable Store store, Build build) {
    this.store = store;
    this.build = build;
  }

  /** In {@code $GENET_BUILD_CACHE}, or else below {@link #home}. */
  public static Cache ofUser() {
    String named = System.getenv("GENET_BUILD_CACHE");
    return in(named == null || named.isEmpty() ? home().resolve("build") : Path.of(named));
  }

  public static Cache in(Path folder) {
    return new Cache(new Store(folder, LIMIT), OwnBuild::digest);
  }

  /** The folder of all that Genet keeps for this user. */
  public static Path home() {
    String named = System.getenv("XDG_CACHE_HOME");
    return (named != null && named.startsWith("/")
            ? Path.of(named)
            : Path.of(System.getProperty("user.home"), ".cache"))
        .resolve("genet");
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
    byte[] bytes = store == null ? null : store.read(key.with(buildDigest()));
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
    store.write(key.with(buildDigest()), bytes.toByteArray());
  }

  /**
   * A digest of what these files and folders hold, wherever they lie. It follows links, and tells
   * an absent file from any other. It reads them only if one was written since the last time.
   *
   * @throws UncheckedIOException if one cannot be read
   */
  public String digestOf(List<Path> paths) {
    return new Contents(store, Clock.systemUTC()).digestOf(paths, folder -> false);
  }

  /** For a key, in place of the JDK's files: all that a build reads, runs or copies of them. */
  public String digestOfJdk(Path home) {
    return store == null
        ? ""
        : digestOf(List.of("release", "bin", "conf", "lib").stream().map(home::resolve).toList());
  }

  private synchronized String buildDigest() {
    if (buildDigest == null) {
      buildDigest = build.digest(this);
    }
    return buildDigest;
  }
}
