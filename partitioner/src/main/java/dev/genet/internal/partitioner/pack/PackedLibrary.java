package dev.genet.internal.partitioner.pack;

import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.jvm.LibraryImage;
import dev.genet.internal.jvm.RuntimeImage;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.config.Jvm;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A class library in both forms that an output has: in enclave.jar, and in {@code runtime/}. */
public final class PackedLibrary {
  public static final Format<PackedLibrary> FORMAT =
      new Format<>() {
        @Override
        public void write(PackedLibrary library, DataOutputStream out) throws IOException {
          out.writeInt(library.entries.size());
          for (Map.Entry<String, Deflated> entry : library.entries.entrySet()) {
            out.writeUTF(entry.getKey());
            Deflated.FORMAT.write(entry.getValue(), out);
          }
          LibraryImage.FORMAT.write(library.image, out);
        }

        @Override
        public PackedLibrary read(DataInputStream in) throws IOException {
          SortedMap<String, Deflated> entries = new TreeMap<>();
          for (int left = in.readInt(); left > 0; left--) {
            entries.put(in.readUTF(), Deflated.FORMAT.read(in));
          }
          return new PackedLibrary(entries, LibraryImage.FORMAT.read(in));
        }
      };

  final SortedMap<String, Deflated> entries;
  private final LibraryImage image;

  private PackedLibrary(SortedMap<String, Deflated> entries, LibraryImage image) {
    this.entries = entries;
    this.image = image;
  }

  /** Of all that counts of a library. */
  public static Key keyOf(ClassLibrary library) {
    Key key = Key.of("library").with(library.homeFiles());
    for (Map.Entry<String, SortedMap<String, byte[]>> module : library.modules().entrySet()) {
      key = key.with(module.getKey()).with(module.getValue());
    }
    return key;
  }

  /** Adds the rest of what {@link #of} reads. */
  public static Key keyOn(Key library, Path jdkHome, Jvm jvm, Cache cache) {
    return library
        .with(cache.digestOfJdk(jdkHome))
        .with(
            jvm.trimmed() == null ? "stock" : cache.sha256(RuntimeImage.jvmLibrary(jdkHome, jvm)));
  }

  public static PackedLibrary of(ClassLibrary library, JdkImage jdk, Jvm jvm) throws IOException {
    try (Background<LibraryImage> image =
        new Background<>(() -> LibraryImage.of(library, jdk, jvm))) {
      SortedMap<String, byte[]> all = new TreeMap<>();
      library
          .modules()
          .forEach(
              (module, files) ->
                  files.forEach((path, bytes) -> all.put(pathOf(module, path), bytes)));
      return new PackedLibrary(Deflated.allOf(all), image.result());
    }
  }

  public LibraryImage image() {
    return image;
  }

  /** A class goes by its name, since its package tells its module. A descriptor is no class. */
  private static String pathOf(String module, String file) {
    String folder = "META-INF/genet/modules/" + module + "/";
    if (file.equals(JdkModule.DESCRIPTOR)) {
      return folder + "module-info";
    }
    return file.endsWith(".class") ? file : folder + file;
  }
}
