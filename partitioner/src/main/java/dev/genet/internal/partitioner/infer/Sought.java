package dev.genet.internal.partitioner.infer;

import dev.genet.internal.model.code.ClassInfo;
import java.util.regex.Pattern;

/** What a {@link BackwardSlice} looks for, and so which values it follows. */
enum Sought {
  /** A {@code Class}, or a reflective type or member that leads to one. */
  CLASS,
  /** An object whose class is asked for. */
  OBJECT,
  /** The name of a class or resource. */
  NAME;

  private static final Pattern CONTAINER =
      Pattern.compile(
          "java/lang/(Iterable|ThreadLocal|ClassValue|ref/.*)|java/security/Privileged.*Action"
              + "|java/util/(Collection|Map|Map\\$Entry|Iterator|Enumeration|Optional|Spliterator|stream/.*|function/.*)"
              + "|java/util/concurrent/(Callable|Future|CompletionStage|atomic/AtomicReference.*)");

  /** Whether a variable of this type may hold an object of any class. */
  static boolean isUntyped(ClassInfo type) {
    return type.name().matches("java/lang/(Object|Comparable)|java/io/Serializable");
  }

  /** Whether it holds or makes other values, as a list or a function does. */
  static boolean isContainer(ClassInfo type) {
    return type.supertypes().stream()
        .anyMatch(parent -> parent.isPlatform() && CONTAINER.matcher(parent.name()).matches());
  }

  static boolean isReflective(ClassInfo type) {
    return type.isSubtypeOf("java/lang/reflect/Type")
        || type.isSubtypeOf("java/lang/reflect/AnnotatedElement");
  }

  static boolean isText(ClassInfo type) {
    return type.isPlatform() && type.isSubtypeOf("java/lang/CharSequence");
  }
}
