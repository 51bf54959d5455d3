package dev.genet.internal.typecheck;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.OutputBlockedException;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The platform's enums and exceptions, which cross under numbers of the boundary table. */
public final class PlatformValues {
  private static final String THROWABLE = "java/lang/Throwable";

  private static final Format<List<String>> NAMES =
      new Format<>() {
        @Override
        public void write(List<String> names, DataOutputStream out) throws IOException {
          Format.writeStrings(names, out);
        }

        @Override
        public List<String> read(DataInputStream in) throws IOException {
          return Format.readStrings(in);
        }
      };

  /** Finding them reads thousands of class files, and many programs may share one image. */
  private static final Map<JdkImage, List<String>> EXPORTED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private PlatformValues() {}

  /** By internal name: those that the JDK hands out unnamed, Genet's, and any {@code mentioned}. */
  public static SortedSet<String> of(
      Program program, Collection<ClassInfo> mentioned, Cache cache) {
    return Stream.of(
            EXPORTED.computeIfAbsent(program.jdk(), jdk -> exported(jdk, cache)).stream(),
            Stream.of(
                    EnclaveException.class,
                    InputRejectedException.class,
                    OutputBlockedException.class)
                .map(Type::getInternalName),
            mentioned.stream()
                .filter(type -> type.isPlatform() && (type.isEnum() || type.isSubtypeOf(THROWABLE)))
                .map(ClassInfo::name))
        .flatMap(names -> names)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static List<String> exported(JdkImage jdk, Cache cache) {
    return cache.isOn()
        ? cache.get(
            Key.of("platform-values").with(cache.digestOfJdk(jdk.home())),
            NAMES,
            () -> exported(jdk))
        : exported(jdk);
  }

  private static List<String> exported(JdkImage jdk) {
    Map<String, String> parents = new HashMap<>();
    List<String> visible = new ArrayList<>();
    jdk.exportedClasses()
        .forEach(
            name -> {
              ClassReader header = new ClassReader(Objects.requireNonNull(jdk.read(name)));
              parents.put(name, header.getSuperName());
              if ((header.getAccess() & Opcodes.ACC_PUBLIC) != 0) {
                visible.add(name);
              }
            });
    return visible.stream()
        .filter(
            name ->
                "java/lang/Enum".equals(parents.get(name))
                    || Stream.iterate(name, Objects::nonNull, parents::get)
                        .anyMatch(THROWABLE::equals))
        .toList();
  }
}
