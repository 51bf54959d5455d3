package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.flow.Flow;
import dev.genet.internal.flow.FlowFacade;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The proxy of a flow that stays in the enclave. Each generated subclass implements a port. */
public abstract class FlowProxy {
  /** What one enclave offers of one kind of flow. */
  static final class Offer {
    final Flow kind;
    final int type;

    /** The numbers of its entry methods, by name and descriptor. */
    final Map<String, Integer> methods;

    Offer(Flow kind, int type, Map<String, Integer> methods) {
      this.kind = kind;
      this.type = type;
      this.methods = methods;
    }
  }

  /** These two are set once, before the application gets the facade. */
  volatile @Nullable Offer offer;

  volatile @Nullable FlowFacade facade;

  protected FlowProxy() {}

  /** The body of a port's methods, with operands as {@link Gate#call} has them. */
  protected final @Nullable Object call(
      String signature, long[] bits, @Nullable Object[] references) throws Throwable {
    Offer offered = Objects.requireNonNull(offer);
    Integer number = offered.methods.get(signature);
    if (number == null) {
      String member = offered.kind.shownAs() + '#' + signature.substring(0, signature.indexOf('('));
      throw new EnclaveException(
          "The enclave's flows do not offer "
              + member
              + ": the build saw no call of it. To offer it, add <Include>"
              + member
              + "</Include> to genet.xml. [GEN680]");
    }
    Connection connection = Objects.requireNonNull(Proxies.handleOf(this)).connection;
    boolean takesReferences = connection.boundary.methods.get(number).takesReferences;
    return connection.call(number, this, bits, takesReferences ? references : null);
  }
}
