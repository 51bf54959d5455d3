package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;

/** Writes the rule that names one member, for a remedy. */
public final class IncludeRule {
  private IncludeRule() {}

  static String of(FieldInfo field) {
    return "<Include>" + field.owner() + "#" + field.name() + "</Include>";
  }

  public static String of(MethodInfo method) {
    return "<Include>" + method.owner() + "#" + method.name().replace("<", "&lt;") + "</Include>";
  }
}
