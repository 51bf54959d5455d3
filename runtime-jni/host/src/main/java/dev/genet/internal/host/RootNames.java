package dev.genet.internal.host;

import dev.genet.internal.codec.Remedy;
import dev.genet.internal.wire.EntryMethod;
import java.lang.invoke.MethodType;

/**
 * What the roots of a call are: the receiver, the parameters and then the shared statics. The host
 * does not know the parameters' names.
 */
final class RootNames implements Remedy.Roots {
  private final Linkage linkage;
  private final EntryMethod method;
  private final int firstStatic;

  RootNames(Linkage linkage, EntryMethod method, int firstStatic) {
    this.linkage = linkage;
    this.method = method;
    this.firstStatic = firstStatic;
  }

  @Override
  public String member(int root) {
    return root < firstStatic ? method.toString() : linkage.sharedStatics[root - firstStatic];
  }

  @Override
  public String name(int root) {
    if (root >= firstStatic) {
      return linkage.statics.field(root - firstStatic).getName();
    }
    return parameterOf(root) < 0 ? "this" : "arg" + parameterOf(root);
  }

  @Override
  public Class<?> declaredType(int root) {
    if (root >= firstStatic) {
      return linkage.statics.field(root - firstStatic).getType();
    }
    return parameterOf(root) < 0
        ? Object.class
        : MethodType.fromMethodDescriptorString(method.descriptor, linkage.loader)
            .parameterType(parameterOf(root));
  }

  /** -1 for the receiver. */
  private int parameterOf(int root) {
    return method.kind == EntryMethod.Kind.VIRTUAL ? root - 1 : root;
  }
}
