package dev.genet.internal.partitioner.check;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Recognizes, by their look, objects that can change and the calls that change them. */
public final class Mutation {
  private static final Pattern MUTATOR =
      Pattern.compile(
          "(add|put|remove|set|append|insert|offer|poll|push|pop|clear|retain|replace|compute|merge|sort|increment|decrement|getAnd|compareAnd|update|accumulate|register)([A-Z].*)?");
  private static final List<String> MUTABLE_JDK_TYPES =
      List.of(
          "java/util/Collection",
          "java/util/Map",
          "java/lang/Appendable",
          "java/nio/Buffer",
          "java/util/Date",
          "java/util/Calendar",
          "java/util/BitSet");

  private Mutation() {}

  /** Whether a library's method seems to be there to change something. */
  public static boolean looksLikeMutator(MethodInfo method) {
    return MUTATOR.matcher(method.name()).matches() || method.descriptor().endsWith(")V");
  }

  public static boolean isMutable(Program program, Configuration configuration, Type type) {
    return isMutable(program, configuration, type, new HashSet<>());
  }

  private static boolean isMutable(
      Program program, Configuration configuration, Type type, Set<ClassInfo> visited) {
    ClassInfo declared = program.classOf(type);
    if (declared == null) {
      return type.getSort() == Type.ARRAY;
    }
    if (declared.isEnum()
        || Flow.declaredAs(declared.name()) != null
        || configuration.isEntryOrSubclass(declared)
        || !visited.add(declared)) {
      return false;
    }
    if (declared.isPlatform()) {
      return declared.packageName().equals("java/util/concurrent/atomic")
          || MUTABLE_JDK_TYPES.stream().anyMatch(declared::isSubtypeOf);
    }
    return declared.lineage().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.fields().stream())
        .filter(field -> !field.has(Opcodes.ACC_STATIC | Opcodes.ACC_TRANSIENT))
        .anyMatch(
            field ->
                !field.has(Opcodes.ACC_FINAL)
                    || isMutable(program, configuration, field.type(), visited));
  }
}
