package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class of the JDK that programs ask for by the name of an algorithm or a charset.
 *
 * @param type a provider's type of service, such as {@code Cipher}, or {@code Charset}
 * @param className an internal name
 * @param names the standard name, and then the aliases
 */
public record Implementation(String type, String className, List<String> names) {
  /** The type of algorithm that a method of this name would hand out, or nothing. */
  public static String typeOfferedBy(String owner, String method) {
    return method.equals("getInstance") ? owner.substring(owner.lastIndexOf('/') + 1) : "";
  }

  public boolean isCharset() {
    return type.equals(JdkProbe.CHARSET);
  }

  /** What an {@code Include} would say of it. */
  Named named() {
    return new Named(isCharset() ? Named.Kind.CHARSET : Named.Kind.ALGORITHM, names.get(0), "");
  }

  /** Keeps it as the JDK makes it, and returns its class if the JDK has that. */
  public @Nullable ClassInfo keep(Solver solver, Reason reason) {
    ClassInfo found = solver.program.find(className);
    if (found != null) {
      solver.instantiate(found, reason);
      ReflectiveUse.ofConstructors(solver, found, reason);
    }
    return found;
  }
}
