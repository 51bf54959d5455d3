package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import org.jspecify.annotations.Nullable;

/** What the analysis takes from the rules, since the code does not show it. */
public interface Assumptions {
  /** Stands for the null reference among the fixed results, which are otherwise integers. */
  Object NULL = new Object();

  /** What a field always holds, or a method always returns, whatever the code says. */
  @Nullable Object fixedResultOf(Item member);

  /** Whether the JVM may give it another value than its code does. */
  boolean varies(Item member);

  /** Whether native or generated code may use the field, although no rule says so. */
  boolean hasUnseenUsers(FieldInfo field);

  /** Whether an instance stands for those of subclasses whose code the analysis never sees. */
  boolean standsForUnseenClasses(ClassInfo type);

  /** Whether a method without code hands its arguments to no other code, and stores none. */
  boolean borrows(MethodInfo method);

  /** Whether a method keeps all its code, whatever the analysis would conclude. */
  boolean staysWhole(MethodInfo method);

  /** Whether a method makes an instance of the class only if something else does too. */
  boolean waitsForOthers(ClassInfo made, MethodInfo maker);

  /** Runs the action once a lambda's body is needed, which for most is at once. */
  void whenNeeded(Lambda lambda, Runnable action);
}
