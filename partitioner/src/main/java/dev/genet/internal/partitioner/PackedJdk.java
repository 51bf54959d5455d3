package dev.genet.internal.partitioner;

import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.config.Jvm;
import dev.genet.internal.partitioner.link.JdkLayer;
import dev.genet.internal.partitioner.link.JdkLinker;
import dev.genet.internal.partitioner.link.LinkedJdk;
import dev.genet.internal.partitioner.pack.PackedLibrary;
import dev.genet.internal.partitioner.report.JdkChapter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * All that an output has of the JDK. The cache has it in two entries, since different demands often
 * give the same library: the large one by the library's content, and a small one by the demand.
 */
record PackedJdk(JdkLayer layer, JdkChapter chapter, PackedLibrary library) {
  private record Linked(JdkLayer layer, JdkChapter chapter, Key library) {}

  private static final Format<Linked> FORMAT =
      new Format<>() {
        @Override
        public void write(Linked linked, DataOutputStream out) throws IOException {
          JdkLayer.FORMAT.write(linked.layer(), out);
          JdkChapter.FORMAT.write(linked.chapter(), out);
          out.writeUTF(linked.library().kind());
          out.writeUTF(linked.library().digest());
        }

        @Override
        public Linked read(DataInputStream in) throws IOException {
          return new Linked(
              JdkLayer.FORMAT.read(in),
              JdkChapter.FORMAT.read(in),
              new Key(in.readUTF(), in.readUTF()));
        }
      };

  /** {@code onLinking} runs if the cache does not have it. */
  static PackedJdk of(JdkLinker linker, JdkImage jdk, Jvm jvm, Cache cache, Runnable onLinking)
      throws IOException {
    Linked known = cache.find(linker.key(), FORMAT);
    if (known != null) {
      PackedLibrary library =
          cache.find(
              PackedLibrary.keyOn(known.library(), jdk.home(), jvm, cache), PackedLibrary.FORMAT);
      if (library != null) {
        return new PackedJdk(known.layer(), known.chapter(), library);
      }
    }
    onLinking.run();
    LinkedJdk linked = linker.link();
    Key content = PackedLibrary.keyOf(linked.library());
    Key key = PackedLibrary.keyOn(content, jdk.home(), jvm, cache);
    PackedLibrary library = cache.find(key, PackedLibrary.FORMAT);
    if (library == null) {
      library = PackedLibrary.of(linked.library(), jdk, jvm);
      cache.put(key, PackedLibrary.FORMAT, library);
    }
    JdkChapter chapter = JdkChapter.of(linked.account());
    cache.put(linker.key(), FORMAT, new Linked(linked.layer(), chapter, content));
    return new PackedJdk(linked.layer(), chapter, library);
  }
}
