package dev.genet.internal.model.classpath;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** One module of the JDK's image. */
public final class JdkModule implements Container {
  public static final String DESCRIPTOR = "module-info.class";

  private static final int MAJOR_VERSION = 6;

  private final Path root;
  private final ModuleDescriptor descriptor;
  private @Nullable SortedSet<String> files;

  JdkModule(Path root) {
    this.root = root;
    // The JVM that runs Genet refuses a later version than its own, though the format is the same.
    descriptor =
        ModuleDescriptor.read(
            ByteBuffer.wrap(read(DESCRIPTOR)).putShort(MAJOR_VERSION, (short) Opcodes.V9));
  }

  public ModuleDescriptor descriptor() {
    return descriptor;
  }

  @Override
  public Path path() {
    return root;
  }

  @Override
  public String label() {
    return descriptor.name();
  }

  @Override
  public synchronized SortedSet<String> files() {
    if (files == null) {
      int prefix = root.toString().length() + 1;
      try (Stream<Path> all =
          Files.find(root, Integer.MAX_VALUE, (path, kind) -> kind.isRegularFile())) {
        files =
            all.map(path -> path.toString().substring(prefix))
                .collect(Collectors.toCollection(TreeSet::new));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return files;
  }

  /** By internal name. */
  public Stream<String> classNames() {
    return files().stream()
        .filter(file -> file.endsWith(".class") && !file.equals(DESCRIPTOR))
        .map(file -> file.substring(0, file.lastIndexOf('.')));
  }

  /** Without the service files, which count only on a class path. */
  public Stream<String> resources() {
    return files().stream()
        .filter(file -> !file.endsWith(".class") && !file.startsWith("META-INF/"));
  }

  public boolean has(String file) {
    return Files.isRegularFile(root.resolve(file));
  }

  @Override
  public byte[] read(String file) {
    try {
      return Files.readAllBytes(root.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
