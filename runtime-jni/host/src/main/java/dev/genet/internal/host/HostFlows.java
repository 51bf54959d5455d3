package dev.genet.internal.host;

import dev.genet.internal.codec.Flows;
import dev.genet.internal.codec.Handles;
import dev.genet.internal.codec.Types;
import dev.genet.internal.flow.Flow;
import dev.genet.internal.flow.FlowFacade;
import dev.genet.internal.flow.StagePort;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.ListedClass;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gives the enclave's flows a facade on the host, and the host's an adapter. */
final class HostFlows extends Flows {
  /** By the name of the adapter. */
  private final Map<String, FlowProxy.Offer> offers = new HashMap<>();

  /** For each stub, its kind if it is a flow's. */
  private final @Nullable Flow[] stubs;

  private final Map<String, Constructor<?>> constructors = new ConcurrentHashMap<>();
  private final PendingStages pending = new PendingStages();
  private final @Nullable ClassLoader loader;
  private final int chunk;

  private HostFlows(Boundary boundary, Types types, @Nullable ClassLoader loader) {
    this.loader = loader;
    chunk = Flow.chunkFor(boundary.byteLimit);
    stubs = new Flow[boundary.callbacks.stubs.size()];
    for (int stub = 0; stub < stubs.length; stub++) {
      stubs[stub] = Flow.servedBy(boundary.callbacks.stubs.get(stub).name);
    }
    for (ListedClass listed : boundary.classes) {
      Flow kind = listed.role == ListedClass.Role.HANDLE ? Flow.servedBy(listed.name) : null;
      if (kind != null) {
        offers.put(
            listed.name, new FlowProxy.Offer(kind, types.numberOf(listed.name), new HashMap<>()));
      }
    }
    for (int number = 0; number < boundary.methods.size(); number++) {
      EntryMethod method = boundary.methods.get(number);
      FlowProxy.Offer offer = offers.get(method.owner);
      if (offer != null) {
        offer.methods.put(method.name + method.descriptor, number);
      }
    }
  }

  /** Null where the boundary has no flow. */
  static @Nullable HostFlows of(Boundary boundary, Types types, @Nullable ClassLoader loader) {
    for (ListedClass listed : boundary.classes) {
      boolean crosses =
          listed.role == ListedClass.Role.HANDLE || listed.role == ListedClass.Role.STUB;
      if (crosses && Flow.servedBy(listed.name) != null) {
        return new HostFlows(boundary, types, loader);
      }
    }
    return null;
  }

  /** What the enclave's calls of a stub go to: the object itself, or a flow's one adapter. */
  Object receiverOf(CallbackTable.Export export) throws ReflectiveOperationException {
    Flow kind = stubs[export.stub];
    if (kind == null) {
      return export.object;
    }
    synchronized (export) {
      if (export.adapter == null) {
        export.adapter = make(kind.adapter, export.object);
      }
      return export.adapter;
    }
  }

  /** A flow of another enclave is one of the host's to this one. */
  @Override
  protected @Nullable Object standInFor(Object value) {
    Object port = value instanceof FlowFacade ? ((FlowFacade) value).port() : value;
    FlowProxy.Offer offer = port instanceof FlowProxy ? ((FlowProxy) port).offer : null;
    return offer != null && offers.get(offer.kind.adapter) == offer ? port : null;
  }

  @Override
  protected int typeOf(Object standIn, Types types) {
    return Objects.requireNonNull(((FlowProxy) standIn).offer).type;
  }

  @Override
  protected Object objectOf(long number, Class<?> handleClass, Handles handles)
      throws ReflectiveOperationException {
    FlowProxy.Offer offer = offers.get(handleClass.getName());
    if (offer == null) {
      return handles.objectOf(number, handleClass);
    }
    FlowProxy proxy =
        (FlowProxy) handles.objectOf(number, Class.forName(offer.kind.proxy(), true, loader));
    FlowFacade facade;
    synchronized (proxy) {
      facade = proxy.facade;
      if (facade != null) {
        return facade;
      }
      facade = (FlowFacade) make(offer.kind.concreteFacade(), proxy);
      proxy.offer = offer;
      proxy.facade = facade;
    }
    facade.start();
    if (facade instanceof StagePort.Facade) {
      pending.add((StagePort.Facade) facade);
    }
    return facade;
  }

  /** Each adapter and facade has one public constructor, which may take the size of a chunk too. */
  private Object make(String className, Object around) throws ReflectiveOperationException {
    Constructor<?> constructor = constructors.get(className);
    if (constructor == null) {
      constructor = Class.forName(className, true, loader).getConstructors()[0];
      constructors.put(className, constructor);
    }
    return constructor.getParameterCount() == 1
        ? constructor.newInstance(around)
        : constructor.newInstance(around, chunk);
  }
}
