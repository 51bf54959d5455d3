package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One call, with the methods that it has reached so far.
 *
 * <p>Its result stays empty until one of them can return. For a method without a result it then
 * holds a primitive.
 */
final class Call {
  /** The class or interface that the instruction names. */
  final ClassInfo named;

  final MethodInfo resolved;

  /** Whether the receiver's class selects the method. */
  final boolean dispatches;

  /** The receiver comes first. */
  final List<Cell> arguments;

  final Cell result;

  /** Null for a call that stands for many. */
  final @Nullable MethodInfo caller;

  /** The methods, closures and shared calls that have its arguments already. */
  final Set<Object> linked = new HashSet<>(2);

  Call(
      ClassInfo named,
      MethodInfo resolved,
      boolean dispatches,
      List<Cell> arguments,
      Cell result,
      @Nullable MethodInfo caller) {
    this.named = named;
    this.resolved = resolved;
    this.dispatches = dispatches;
    this.arguments = arguments;
    this.result = result;
    this.caller = caller;
  }
}
