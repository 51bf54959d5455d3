package dev.genet.internal.model.classpath;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Class files that a stage of the build has written, for a later one to read. */
public record ClassesInMemory(Map<String, byte[]> byName) implements Container {
  @Override
  public String label() {
    return "the shredded application";
  }

  @Override
  public Path path() {
    return Path.of(label());
  }

  @Override
  public SortedSet<String> files() {
    return byName.keySet().stream()
        .map(name -> name + ".class")
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public byte[] read(String file) {
    return Objects.requireNonNull(byName.get(file.substring(0, file.lastIndexOf('.'))));
  }
}
