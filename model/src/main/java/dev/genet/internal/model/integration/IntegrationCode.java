package dev.genet.internal.model.integration;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.Container;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.io.FilenameUtils;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** An integration's classes, under the names that they have in this build. */
final class IntegrationCode implements Container {
  private final Path path;
  private final String label;
  private final Remapper names;
  private final SortedMap<String, byte[]> unrenamed = new TreeMap<>();

  /** Reads the JAR at once, so that a lowered program holds nothing open. */
  IntegrationCode(Installed installed, Installed.Variant variant) {
    Integration integration = variant.integration();
    String library = integration.library();
    label =
        "Genet's integration with "
            + Objects.requireNonNullElse(library, integration.framework() + "*").replace('/', '.');
    Map<String, String> standsFor = new HashMap<>();
    integration.replaced().forEach((original, standIn) -> standsFor.put(standIn, original));
    names =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            return standsFor.getOrDefault(name, variant.naming().apply(name));
          }
        };
    List<String> classes;
    try (Container jar = installed.code().get()) {
      path = jar.path();
      classes =
          jar.files().stream()
              .filter(file -> file.endsWith(".class"))
              .filter(file -> library == null || file.startsWith(integration.framework()))
              .map(FilenameUtils::removeExtension)
              .toList();
      classes.forEach(name -> unrenamed.put(names.map(name) + ".class", jar.read(name + ".class")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Diagnostics missing = new Diagnostics();
    List<String> aliased = classes.stream().map(variant.naming()).toList();
    integration.ownClasses().forEach(own -> own.reportIfNoneOf(aliased, missing));
    missing.failIfAnyError();
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public SortedSet<String> files() {
    return new TreeSet<>(unrenamed.keySet());
  }

  @Override
  public byte[] read(String file) {
    ClassWriter out = new ClassWriter(0);
    new ClassReader(Objects.requireNonNull(unrenamed.get(file)))
        .accept(new ClassRemapper(out, names), 0);
    return out.toByteArray();
  }
}
