package dev.genet.internal.sizes;

import dev.genet.internal.audit.Inspection.Size;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;

/** The classes of a partition's inputs, before any shredding. */
final class WholeClasses {
  private final Map<String, Container> containers = new HashMap<>();

  WholeClasses(ClassPath classPath, JdkImage jdk, Container runtime) {
    classPath.classes().forEach((name, holders) -> containers.put(name, holders.get(0)));
    classNames(runtime.files().stream()).forEach(name -> containers.put(name, runtime));
    jdk.modules()
        .values()
        .forEach(module -> module.classNames().forEach(name -> containers.put(name, module)));
  }

  static Stream<String> classNames(Stream<String> files) {
    return files.filter(file -> file.endsWith(".class")).map(file -> file.replace(".class", ""));
  }

  Set<String> names() {
    return containers.keySet();
  }

  /** Shredding by class: a class stays whole, and so needs every class that it names. */
  Set<String> closureOf(Collection<String> roots) {
    Set<String> kept = new HashSet<>();
    Queue<String> pending = new ArrayDeque<>(roots);
    Remapper collector =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            pending.add(name);
            return name;
          }
        };
    while (!pending.isEmpty()) {
      String name = pending.remove();
      if (containers.containsKey(name) && kept.add(name)) {
        read(name).accept(new ClassRemapper(new ClassNode(), collector), ClassReader.SKIP_DEBUG);
      }
    }
    return kept;
  }

  /** Lines are counted as the audit counts them: the distinct line numbers of each class. */
  List<Size> sizes(Set<String> names) {
    return names.stream().map(this::sizeOf).toList();
  }

  private Size sizeOf(String name) {
    ClassNode type = new ClassNode();
    read(name).accept(type, ClassReader.SKIP_FRAMES);
    long lines =
        type.methods.stream()
            .flatMap(method -> Arrays.stream(method.instructions.toArray()))
            .filter(LineNumberNode.class::isInstance)
            .mapToInt(node -> ((LineNumberNode) node).line)
            .distinct()
            .count();
    return new Size(name, 1, type.methods.size(), lines);
  }

  private ClassReader read(String name) {
    return new ClassReader(Objects.requireNonNull(containers.get(name)).read(name + ".class"));
  }
}
