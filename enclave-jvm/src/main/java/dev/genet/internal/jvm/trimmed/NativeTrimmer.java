package dev.genet.internal.jvm.trimmed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.internal.jvm.ClassLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Removes from the JDK's native libraries what no kept class and no other library calls. It works
 * on the JDK's own binaries, since libraries compiled from another update may not fit its classes.
 */
public final class NativeTrimmer {
  private NativeTrimmer() {}

  /** {@code bundled} has the libraries that the application unpacks from its JARs. */
  public static void trim(Path runtime, Set<String> nativeMethods, List<byte[]> bundled)
      throws IOException {
    Map<Path, String> texts = new LinkedHashMap<>();
    try (Stream<Path> files = Files.walk(runtime)) {
      for (Path file : files.filter(one -> isLibrary(runtime, one)).toList()) {
        texts.put(file, Files.readString(file, ISO_8859_1));
      }
    }
    for (Path file : texts.keySet()) {
      if (runtime.resolve("lib").equals(file.getParent())) {
        List<String> others = new ArrayList<>();
        bundled.forEach(library -> others.add(new String(library, ISO_8859_1)));
        texts.entrySet().stream()
            .filter(other -> !other.getKey().equals(file))
            .forEach(other -> others.add(other.getValue()));
        byte[] bytes = Files.readAllBytes(file);
        // An import and a call of dlsym both leave the name in the caller.
        FunctionEraser.erase(
            bytes,
            name ->
                name.startsWith("Java_")
                    ? nativeMethods.contains(name)
                    : name.startsWith("JNI_On")
                        || others.stream().anyMatch(other -> other.contains(name + '\0')));
        Files.write(file, bytes);
      }
    }
  }

  private static boolean isLibrary(Path runtime, Path file) {
    return file.toString().endsWith(".so") || runtime.resolve("native").equals(file.getParent());
  }

  public static SortedSet<String> jniNamesIn(ClassLibrary classes) {
    SortedSet<String> names = new TreeSet<>();
    for (Map<String, byte[]> module : classes.modules().values()) {
      module.forEach(
          (path, file) -> {
            if (path.endsWith(".class")) {
              ClassNode type = new ClassNode();
              new ClassReader(file).accept(type, ClassReader.SKIP_CODE);
              type.methods.stream()
                  .filter(method -> (method.access & Opcodes.ACC_NATIVE) != 0)
                  .forEach(method -> names.addAll(jniNamesOf(type, method)));
            }
          });
    }
    return names;
  }

  private static List<String> jniNamesOf(ClassNode type, MethodNode method) {
    String name = "Java_" + mangled(type.name + "/" + method.name);
    return List.of(name, name + "__" + mangled(method.desc.substring(1, method.desc.indexOf(')'))));
  }

  private static String mangled(String text) {
    return text.chars()
        .mapToObj(
            letter ->
                switch (letter) {
                  case '/' -> "_";
                  case '_' -> "_1";
                  case ';' -> "_2";
                  case '[' -> "_3";
                  default ->
                      letter < 128 && Character.isLetterOrDigit(letter)
                          ? Character.toString(letter)
                          : "_0%04x".formatted(letter);
                })
        .collect(Collectors.joining());
  }
}
