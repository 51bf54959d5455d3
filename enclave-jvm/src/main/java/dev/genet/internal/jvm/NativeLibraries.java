package dev.genet.internal.jvm;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.plan.Capabilities;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import net.fornwall.jelf.ElfDynamicSection;
import net.fornwall.jelf.ElfException;
import net.fornwall.jelf.ElfFile;
import org.jspecify.annotations.Nullable;

/** Follows shared libraries to those that they need. */
public final class NativeLibraries {
  private static final int OS_ABI = 7;
  private static final int OS_ABI_LINUX = 3;

  private NativeLibraries() {}

  /** The given files of the JDK, and those of its libraries that they link to. */
  static SortedSet<String> withNeeded(Path jdkHome, Set<String> files) throws IOException {
    List<String> all = new ArrayList<>(files);
    for (int i = 0; i < all.size(); i++) {
      for (String name :
          all.get(i).endsWith(".so") ? neededBy(jdkHome.resolve(all.get(i))) : List.<String>of()) {
        if (Files.exists(jdkHome.resolve("lib/" + name)) && !all.contains("lib/" + name)) {
          all.add("lib/" + name);
        }
      }
    }
    return new TreeSet<>(all);
  }

  /**
   * The libraries that the JVM needs to start, or the application names, and the folder does not
   * carry.
   */
  public static SortedSet<String> ofSystem(JdkImage jdk, Capabilities capabilities)
      throws IOException {
    Path jdkHome = jdk.home();
    List<Path> libraries = new ArrayList<>(capabilities.nativeLibraries().values());
    Path jvm = RuntimeImage.jvmLibrary(jdkHome, capabilities.jvm());
    jdk.target()
        .coreLibraries()
        .forEach(
            file -> libraries.add(file.equals(RuntimeImage.JVM) ? jvm : jdkHome.resolve(file)));
    SortedSet<String> needed = new TreeSet<>();
    for (Path library : libraries) {
      needed.addAll(neededBy(library));
    }
    libraries.forEach(library -> needed.remove(String.valueOf(library.getFileName())));
    needed.removeIf(name -> Files.exists(jdkHome.resolve("lib").resolve(name)));
    return needed;
  }

  /**
   * The libraries that one from a JAR needs, or null if it is for another processor or C library
   * than the JDK is.
   */
  public static @Nullable List<String> neededIfLoadable(byte[] library, JdkImage jdk) {
    try {
      ElfFile elf = ElfFile.from(library);
      List<String> needed =
          elf.getDynamicSection() == null
              ? List.of()
              : elf.getDynamicSection().getNeededLibraries();
      boolean forLinux = library[OS_ABI] == 0 || library[OS_ABI] == OS_ABI_LINUX;
      boolean sameProcessor =
          read(
                  jdk.home().resolve("lib/libjava.so"),
                  own -> List.of(own.e_machine + "/" + own.ei_class))
              .contains(elf.e_machine + "/" + elf.ei_class);
      return forLinux
              && sameProcessor
              && needed.stream().noneMatch(name -> name.matches("libc\\.(?!so\\.6$).*"))
          ? needed
          : null;
    } catch (ElfException
        | BufferUnderflowException
        | IllegalArgumentException
        | IndexOutOfBoundsException notElf) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> neededBy(Path library) throws IOException {
    return read(library, elf -> elf.getDynamicSection().getNeededLibraries());
  }

  /** The folders in which the library has the loader look for those that it needs. */
  static List<String> searchPathOf(Path library) throws IOException {
    return read(
        library,
        elf ->
            elf.getDynamicSection().entries.stream()
                .filter(
                    entry ->
                        entry.d_tag == ElfDynamicSection.DT_RPATH
                            || entry.d_tag == ElfDynamicSection.DT_RUNPATH)
                .map(entry -> elf.getDynamicStringTable().get((int) entry.d_val_or_ptr))
                .flatMap(folders -> Stream.of(folders.split(":", -1)))
                .toList());
  }

  private static List<String> read(Path library, Function<ElfFile, List<String>> ofDynamicSection)
      throws IOException {
    try (FileChannel file = FileChannel.open(library)) {
      ElfFile elf = ElfFile.from(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()));
      return elf.getDynamicSection() == null ? List.of() : ofDynamicSection.apply(elf);
    } catch (ElfException | BufferUnderflowException | IllegalArgumentException e) {
      throw new BadInputException(
          library,
          "is not a shared library for Linux. Name the .so file that the JVM loads. [GEN143]");
    }
  }
}
