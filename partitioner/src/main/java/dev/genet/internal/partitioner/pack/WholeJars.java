package dev.genet.internal.partitioner.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.wire.ShreddedKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The JARs that check their own bytes, and so go into the output as files. Their classes are in
 * enclave.jar too.
 */
public record WholeJars(SortedMap<String, Path> byName) {
  public static WholeJars of(KeptCode kept, Program program) {
    SortedMap<String, Path> byName = new TreeMap<>();
    for (Container jar : kept.wholeJars(program)) {
      // The name goes into a URL, a list of lines and Gramine's manifest.
      String name = jar.label().replaceAll("[^\\w.-]", "_");
      byName.put(byName.containsKey(name) ? byName.size() + "-" + name : name, jar.path());
    }
    return new WholeJars(byName);
  }

  void addListTo(Archive enclaveJar) {
    if (!byName.isEmpty()) {
      enclaveJar.files.put(ShreddedKeys.WHOLE, String.join("\n", byName.keySet()).getBytes(UTF_8));
    }
  }

  public void copyTo(Path runtime) throws IOException {
    for (Map.Entry<String, Path> jar : byName.entrySet()) {
      Path folder = Files.createDirectories(runtime.resolve(ShreddedKeys.WHOLE_FOLDER));
      Files.write(folder.resolve(jar.getKey()), Files.readAllBytes(jar.getValue()));
    }
  }
}
