package dev.genet.internal.model.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.model.classpath.Container;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.objectweb.asm.tree.ClassNode;

/**
 * How many methods each class of a container declares. That takes reading all of it, which no
 * analysis does, so a JAR's counts are kept by its content.
 */
public final class MethodCounts {
  private static final Format<Map<String, Integer>> FORMAT =
      new Format<>() {
        @Override
        public void write(Map<String, Integer> counts, DataOutputStream out) throws IOException {
          Format.writeBytes(String.join(";", counts.keySet()).getBytes(UTF_8), out);
          for (int count : counts.values()) {
            out.writeChar(count);
          }
        }

        @Override
        public Map<String, Integer> read(DataInputStream in) throws IOException {
          Map<String, Integer> counts = new HashMap<>();
          String names = new String(Format.readBytes(in), UTF_8);
          for (String name : names.isEmpty() ? new String[0] : names.split(";", -1)) {
            counts.put(name, (int) in.readChar());
          }
          return counts;
        }
      };

  private MethodCounts() {}

  /** By internal name, in no order. A class that no JVM could load is absent. */
  public static Map<String, Integer> of(Container container, Cache cache) {
    if (!container.isArchive() || !cache.isOn()) {
      return count(container);
    }
    Key key = Key.of("method-counts").with(cache.digestOf(List.of(container.path())));
    return cache.get(key, FORMAT, () -> count(container));
  }

  private static Map<String, Integer> count(Container container) {
    Map<String, Integer> counts = new HashMap<>();
    for (String file : container.files()) {
      // No class has a semicolon in its name.
      if (file.endsWith(".class") && !file.contains(";")) {
        String name = FilenameUtils.removeExtension(file);
        ClassNode node = Program.skim(name, container.read(file));
        if (node != null) {
          counts.put(name, node.methods.size());
        }
      }
    }
    return counts;
  }
}
