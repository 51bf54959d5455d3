package dev.genet.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.jvm.trimmed.NativeTrimmer;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.config.Jvm;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * A class library in the form from which a JVM starts. It has nothing of the application.
 *
 * @param files the module image, the class list and the class-data archive, by their paths
 * @param homeFiles what must be copied from the JDK beside them, if it is there
 * @param nativeMethods their JNI names, if the JVM is the trimmed one
 */
public record LibraryImage(
    SortedMap<String, byte[]> files, SortedSet<String> homeFiles, SortedSet<String> nativeMethods) {
  public static final Format<LibraryImage> FORMAT =
      new Format<>() {
        @Override
        public void write(LibraryImage image, DataOutputStream out) throws IOException {
          FILES.write(image.files(), out);
          Format.writeStrings(image.homeFiles(), out);
          Format.writeStrings(image.nativeMethods(), out);
        }

        @Override
        public LibraryImage read(DataInputStream in) throws IOException {
          return new LibraryImage(
              FILES.read(in),
              new TreeSet<>(Format.readStrings(in)),
              new TreeSet<>(Format.readStrings(in)));
        }
      };

  private static final String CLASS_LIST = "lib/classlist";

  /** Of {@code jvm}, only its library and its collector count. */
  public static LibraryImage of(ClassLibrary library, JdkImage jdk, Jvm jvm) throws IOException {
    SortedMap<String, byte[]> classes = new TreeMap<>();
    library
        .modules()
        .forEach(
            (module, files) ->
                files.forEach((path, bytes) -> classes.put("/" + module + "/" + path, bytes)));
    SortedMap<String, byte[]> files = new TreeMap<>();
    files.put("lib/modules", ModuleImage.of(classes));
    files.put(CLASS_LIST, classListOf(library, jdk.home()).getBytes(UTF_8));

    SortedSet<String> homeFiles = new TreeSet<>(library.homeFiles());
    homeFiles.addAll(jdk.target().coreLibraries());
    homeFiles.add("release");
    files.put(ClassDataArchive.FILE, ClassDataArchive.dump(files, homeFiles, jdk, jvm));
    library.modules().keySet().forEach(module -> homeFiles.add("legal/" + module));
    return new LibraryImage(
        files,
        homeFiles,
        jvm.trimmed() == null ? new TreeSet<>() : NativeTrimmer.jniNamesIn(library));
  }

  /** Those that the JDK's makers saw small programs load, Genet's own, and what Genet's name. */
  private static String classListOf(ClassLibrary library, Path jdkHome) throws IOException {
    Set<String> early = new HashSet<>(Files.readAllLines(jdkHome.resolve(CLASS_LIST)));
    library
        .modules()
        .values()
        .forEach(
            files ->
                files.forEach(
                    (file, bytes) -> {
                      if (file.startsWith("dev/genet/") && file.endsWith(".class")) {
                        early.addAll(classesNamedIn(bytes));
                      }
                    }));
    return library.modules().values().stream()
        .flatMap(files -> files.keySet().stream())
        .filter(file -> file.endsWith(".class"))
        .map(file -> file.substring(0, file.lastIndexOf('.')))
        .filter(early::contains)
        .map(name -> name + "\n")
        .collect(Collectors.joining());
  }

  private static Set<String> classesNamedIn(byte[] classFile) {
    Set<String> names = new HashSet<>();
    Remapper collector =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            names.add(name);
            return name;
          }
        };
    new ClassReader(classFile).accept(new ClassRemapper(new ClassWriter(0), collector), 0);
    return names;
  }
}
