package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;

/**
 * Native code calls Java by names that only its strings show. This keeps the classes that a library
 * names, and the members that it names in those and in the classes whose native methods it has.
 */
public final class LibraryStrings {
  private static final Reason REASON = Reason.root(Cause.NAMED_IN_NATIVE_CODE);
  private static final Pattern CLASS_NAME =
      Pattern.compile("(?:javax?|sun|com|jdk)/(?:[a-z0-9]+/)+[A-Z][\\w$]*");

  private final Solver solver;
  private final String text;

  private LibraryStrings(Solver solver, byte[] library) {
    this.solver = solver;
    text = new String(library, StandardCharsets.ISO_8859_1);
  }

  /** Keeps what the library needs, given the native methods that are reached so far. */
  public static LibraryStrings keep(Solver solver, byte[] library) {
    LibraryStrings strings = new LibraryStrings(solver, library);
    CLASS_NAME
        .matcher(strings.text)
        .results()
        .map(MatchResult::group)
        .distinct()
        .map(solver.program::find)
        .filter(Objects::nonNull)
        .forEach(strings::keepMembers);
    List.copyOf(solver.reached()).forEach(strings::keepIfImplemented);
    return strings;
  }

  public static byte[] read(Path library) {
    try {
      return Files.readAllBytes(library);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void keepIfImplemented(MethodInfo method) {
    if (method.has(Opcodes.ACC_NATIVE)
        && text.contains("Java_" + method.owner().name().replace('/', '_') + "_" + method.name())) {
      keepMembers(method.owner());
    }
  }

  private void keepMembers(ClassInfo type) {
    solver.keep(type, REASON);
    // JNI throws an exception by a constructor that it does not name.
    boolean thrown = type.isSubtypeOf("java/lang/Throwable");
    for (ClassInfo owner : type.lineage()) {
      owner.fields().stream()
          .filter(field -> text.contains(field.name() + '\0'))
          .forEach(field -> solver.use(field, REASON));
      owner.methods().stream()
          .filter(
              method ->
                  (thrown && method.isConstructor())
                      || (text.contains(method.name() + '\0')
                          && text.contains(method.descriptor() + '\0')))
          .filter(method -> owner == type || !method.isConstructor())
          .forEach(method -> solver.use(method, REASON));
    }
  }
}
