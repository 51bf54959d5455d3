package dev.genet.internal.model.integration;

import dev.genet.internal.model.classpath.Container;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FilenameUtils;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** An integration's classes, under the names that they have in this build. */
final class IntegrationCode implements Container {
  private final Container source;
  private final String label;
  private final Remapper names;
  private final SortedMap<String, String> sourceFiles = new TreeMap<>();

  IntegrationCode(Container source, Integration integration, UnaryOperator<String> alias) {
    this.source = source;
    label = "Genet's integration with " + integration.framework().replace('/', '.') + "*";
    Map<String, String> standsFor = new HashMap<>();
    integration.replaced().forEach((original, standIn) -> standsFor.put(standIn, original));
    names =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            return standsFor.getOrDefault(name, alias.apply(name));
          }
        };
    source.files().stream()
        .filter(file -> file.endsWith(".class"))
        .forEach(
            file ->
                sourceFiles.put(names.map(FilenameUtils.removeExtension(file)) + ".class", file));
  }

  @Override
  public Path path() {
    return source.path();
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public SortedSet<String> files() {
    return new TreeSet<>(sourceFiles.keySet());
  }

  @Override
  public byte[] read(String file) {
    ClassWriter out = new ClassWriter(0);
    new ClassReader(source.read(Objects.requireNonNull(sourceFiles.get(file))))
        .accept(new ClassRemapper(out, names), 0);
    return out.toByteArray();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
