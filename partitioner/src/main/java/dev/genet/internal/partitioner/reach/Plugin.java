package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;

/**
 * One peculiarity of the JVM or the JDK. It hears what the {@link Solver} finds, and adds to it.
 */
public interface Plugin {
  /** A class, method or field of the class path will be in the output. */
  default void onKept(Item item) {}

  /** A method's code can run. */
  default void onReached(MethodInfo method) {}

  default void onInstantiated(ClassInfo type) {}

  /** A field, a method's code or a class's instances have a use that no plug-in follows. */
  default void onExposed(Item item) {}

  /** A method is called on any instance of a type, by a call that no plug-in follows. */
  default void onCalled(ClassInfo receiver, MethodInfo resolved) {}

  /** Nothing else is left to do. The solver goes on if this finds more. */
  default void onQuiet() {}

  /** No plug-in found more when it was quiet. For what is costly to look for. */
  default void onSettled() {}
}
