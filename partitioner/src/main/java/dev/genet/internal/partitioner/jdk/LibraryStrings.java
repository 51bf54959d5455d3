package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.NativeStrings;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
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
  private final NativeStrings strings;

  private LibraryStrings(Solver solver, byte[] library) {
    this.solver = solver;
    strings = new NativeStrings(library);
  }

  /** Keeps what the library needs, given the native methods that are reached so far. */
  public static LibraryStrings keep(Solver solver, byte[] library) {
    LibraryStrings kept = new LibraryStrings(solver, library);
    kept.strings
        .all()
        .filter(text -> text.contains("/"))
        .flatMap(text -> CLASS_NAME.matcher(text).results())
        .map(MatchResult::group)
        .distinct()
        .map(solver.program::find)
        .filter(Objects::nonNull)
        .forEach(kept::keepMembers);
    List.copyOf(solver.reached()).forEach(kept::keepIfImplemented);
    return kept;
  }

  void keepIfImplemented(MethodInfo method) {
    if (method.has(Opcodes.ACC_NATIVE) && strings.exports(method)) {
      keepMembers(method.owner());
    }
  }

  private void keepMembers(ClassInfo type) {
    solver.keep(type, REASON);
    strings.membersOf(type).forEach(member -> solver.use(member, REASON));
  }
}
