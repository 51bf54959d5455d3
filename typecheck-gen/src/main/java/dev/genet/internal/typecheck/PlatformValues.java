package dev.genet.internal.typecheck;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.OutputBlockedException;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The platform's enums and exceptions, which cross under numbers of the boundary table. */
public final class PlatformValues {
  private static final String THROWABLE = "java/lang/Throwable";

  private PlatformValues() {}

  /** By internal name: those that the JDK hands out unnamed, Genet's, and any {@code mentioned}. */
  public static SortedSet<String> of(Program program, Collection<ClassInfo> mentioned) {
    return Stream.of(
            exported(program),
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

  private static Stream<String> exported(Program program) {
    Map<String, String> parents = new HashMap<>();
    List<String> visible = new ArrayList<>();
    program
        .jdk()
        .exportedClasses()
        .forEach(
            name -> {
              ClassReader header =
                  new ClassReader(Objects.requireNonNull(program.jdk().read(name)));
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
                        .anyMatch(THROWABLE::equals));
  }
}
