package dev.genet.internal.proxy;

import dev.genet.internal.host.CompanionProxies;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Companions;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.plan.HostSide;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** The field in which the proxy of a Kotlin class holds the proxy of its companion. */
final class CompanionField {
  private CompanionField() {}

  /** Adds to the proxy's static initializer. */
  static void initialize(GeneratorAdapter code, ClassInfo entry, HostSide host) {
    FieldInfo holder = Companions.holderIn(entry);
    if (holder != null && host.proxies().containsKey(holder.type().getInternalName())) {
      code.push(holder.type());
      code.invokeStatic(
          Type.getType(CompanionProxies.class), Method.getMethod("Object make(Class)"));
      code.checkCast(holder.type());
      code.putStatic(Type.getObjectType(entry.name()), holder.name(), holder.type());
    }
  }
}
