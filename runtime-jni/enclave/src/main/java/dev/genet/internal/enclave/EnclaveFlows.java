package dev.genet.internal.enclave;

import dev.genet.internal.codec.Flows;
import dev.genet.internal.flow.Flow;
import dev.genet.internal.flow.FlowAdapter;
import dev.genet.internal.flow.FlowFacade;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Invoker;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets the enclave's flows leave as handles, and gives the host's a facade. The build generates the
 * one subclass, so that an enclave keeps only the kinds that cross its boundary.
 */
public abstract class EnclaveFlows extends Flows {
  /** The binary name of that subclass. */
  public static final String GENERATED = Invoker.PACKAGE + "Flows";

  private final Map<String, ListedClass.Role> roles = new HashMap<>();
  private final Profiles profiles;
  private final RulePlaces places;

  protected EnclaveFlows(Boundary boundary, Profiles profiles) {
    this.profiles = profiles;
    places = new RulePlaces(profiles);
    for (ListedClass listed : boundary.classes) {
      roles.put(listed.name, listed.role);
    }
  }

  /** Null where the boundary has no flow. */
  static @Nullable EnclaveFlows load(Boundary boundary, Profiles profiles)
      throws ReflectiveOperationException {
    return Contents.JAR.getEntry(GENERATED.replace('.', '/') + ".class") == null
        ? null
        : Class.forName(GENERATED, true, ClassLoader.getSystemClassLoader())
            .asSubclass(EnclaveFlows.class)
            .getConstructor(Boundary.class, Profiles.class)
            .newInstance(boundary, profiles);
  }

  /** A new adapter, or null unless the object is of a kind that leaves. */
  protected abstract @Nullable FlowAdapter adapt(Object flow);

  /** A new facade, or null unless the stub is that of a flow. */
  protected abstract @Nullable FlowFacade facadeOf(Object stub);

  /** Says that the reply, which is not sent yet, has an entry method's result. */
  void returned(EntryMethod method, @Nullable Object exported) {
    if (exported instanceof FlowAdapter && !method.owner.startsWith(Flow.PACKAGE)) {
      ((FlowAdapter) exported).addOrigin(method.toString());
    }
  }

  @Override
  protected final @Nullable Object standInFor(Object value) {
    Object port = value instanceof FlowFacade ? ((FlowFacade) value).port() : null;
    if (port != null) {
      return port;
    }
    FlowAdapter adapter = adapt(value);
    return adapter == null || crossesItself(value.getClass()) ? null : adapter;
  }

  /** Only as the receiver of its own methods does an adapter have a rule without steps. */
  @Override
  protected final Object forHandle(Object entryObject, int rule, Profiles.Root[] roots) {
    String[] permitted = profiles.rules[rule].labels;
    if (permitted.length == 0) {
      return entryObject;
    }
    FlowAdapter adapter = (FlowAdapter) entryObject;
    String[] origins = adapter.origins();
    for (String origin : origins.length > 0 ? origins : new String[] {FlowAdapter.ELSEWHERE}) {
      for (String label : permitted) {
        if (label.equals(FlowAdapter.labelOf(origin))) {
          return adapter.flow;
        }
      }
    }
    Profiles.Root place = places.of(rule, roots);
    throw new Refusal(
        place.name
            + " is a flow from "
            + (origins.length > 0 ? origins[0] : FlowAdapter.ELSEWHERE)
            + ", but may only be one "
            + String.join(" or ", permitted)
            + ". If the program means to pass it, add "
            + lineAllowing(place, adapter.type)
            + " to genet.xml [GEN682]");
  }

  @Override
  protected final Object forStub(Object stub, int rule, Profiles.Root[] roots) {
    FlowFacade fresh = facadeOf(stub);
    if (fresh == null) {
      return stub;
    }
    HostObject tie = ((Tied) stub).genet$host();
    synchronized (tie) {
      if (tie.places == null) {
        tie.places = new ConcurrentHashMap<>();
      }
      boolean isNewRule = tie.places.put(rule, places.of(rule, roots)) == null;
      Object known = tie.facade == null ? null : tie.facade.get();
      // A stage may hold an outcome already, which this rule has not checked.
      if (known != null && !(isNewRule && known instanceof CompletionStage)) {
        return known;
      }
      tie.facade = new WeakReference<>(fresh);
    }
    fresh.start();
    return fresh;
  }

  /** As a value, an entry object or a callback's stub. */
  private boolean crossesItself(Class<?> type) {
    for (Class<?> as = type; !isOfJdk(as); as = as.getSuperclass()) {
      ListedClass.Role role = roles.get(as.getName());
      if (role == ListedClass.Role.HANDLE
          || role == ListedClass.Role.STUB
          || (role == ListedClass.Role.VALUE && as == type)) {
        return true;
      }
    }
    return false;
  }
}
