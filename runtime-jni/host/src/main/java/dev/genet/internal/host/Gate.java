package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Invoker;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where proxies enter an enclave. There is one gate for each output folder on the class path. */
public final class Gate {

  /** Followed by an entry class's name: a resource that holds its build's name. */
  public static final String ENTRIES = "META-INF/genet/entries/";

  /** Of each proxy class, which holds its gate. */
  public static final String FIELD = "genet$gate";

  /** Starting JMX costs as much as starting the enclave, so short programs are spared it. */
  private static final long MILLIS_BEFORE_JMX = 1000;

  private static final Map<ClassLoader, Map<String, WeakReference<Gate>>> GATES =
      new WeakHashMap<>();

  /** Spares all other calls the look for a {@link Journal}. */
  static final AtomicInteger OPEN_JOURNALS = new AtomicInteger();

  private final Class<?> anyProxy;
  private final String name;

  /** Not {@link #lifecycle}, which is held while an enclave starts. */
  private final Object linking = new Object();

  /** For starting and stopping. On Java 21 a monitor would hold the carrier of a virtual thread. */
  private final Lock lifecycle = new ReentrantLock();

  private volatile @Nullable Build build;
  private volatile @Nullable Linkage linkage;
  private volatile @Nullable Publication publication;
  private volatile @Nullable Connection connection;

  private Gate(Class<?> proxy, String name) {
    anyProxy = proxy;
    this.name = name;
  }

  public static boolean isProxy(Class<?> type) {
    return Proxies.nearestProxyClass(type) == type;
  }

  public static Gate of(Class<?> proxy) {
    if (!isProxy(proxy)) {
      throw new EnclaveException(
          proxy.getName()
              + " is not a proxy. Name it in an <EntryClass>, and put host.jar first on the class"
              + " path. [GEN503]");
    }
    Gate gate;
    try {
      Field field = proxy.getDeclaredField(FIELD);
      field.setAccessible(true);
      gate = (Gate) field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    if (gate == null) {
      throw new EnclaveException(
          proxy.getName()
              + " comes from another release of Genet than the runtime that serves it. Put its"
              + " host.jar first on the class path, or partition again. [GEN503]");
    }
    // No start need follow, which would see to it.
    Build known = gate.build;
    if (known != null) {
      known.finishPreloading();
    }
    return gate;
  }

  /** Called by a proxy's initializer, with the name of the build that made the proxy. */
  public static Gate of(Class<?> proxy, String name) {
    Gate gate = shared(proxy, name);
    try {
      Build unused = gate.build();
    } catch (EnclaveException | VirtualMachineError e) {
      // Each call tries again. Thrown from an initializer, this would spoil the proxy for good.
    }
    return gate;
  }

  private static Gate shared(Class<?> proxy, String name) {
    synchronized (GATES) {
      GATES.putIfAbsent(proxy.getClassLoader(), new HashMap<>());
      Map<String, WeakReference<Gate>> gates =
          Objects.requireNonNull(GATES.get(proxy.getClassLoader()));
      WeakReference<Gate> known = gates.get(name);
      Gate gate = known == null ? null : known.get();
      if (gate == null) {
        gate = new Gate(proxy, name);
        gates.put(name, new WeakReference<>(gate));
      }
      return gate;
    }
  }

  /** Stops the enclaves whose proxies this class loader has defined. */
  public static void stopAll(@Nullable ClassLoader loader) {
    allOf(loader).forEach(Gate::stop);
  }

  /** Those of the proxies that this class loader has defined and initialized. */
  public static List<Gate> allOf(@Nullable ClassLoader loader) {
    List<WeakReference<Gate>> gates;
    synchronized (GATES) {
      gates = new ArrayList<>(GATES.getOrDefault(loader, Collections.emptyMap()).values());
    }
    return gates.stream()
        .map(WeakReference::get)
        .filter(Objects::nonNull)
        .collect(Collectors.toList());
  }

  /** Runs a constructor in the enclave, and ties the proxy to the new object. */
  public @Nullable Object construct(
      int method, Object proxy, long[] bits, @Nullable Object @Nullable [] references)
      throws Throwable {
    return call(connect(), method, proxy, bits, references);
  }

  /**
   * Takes and returns operands as an {@link Invoker} does. The proxy is null for a static method,
   * and {@code references} is if all parameters are primitives.
   */
  public @Nullable Object call(
      int method, @Nullable Object proxy, long[] bits, @Nullable Object @Nullable [] references)
      throws Throwable {
    Handle handle = proxy == null ? null : Proxies.handleOf(proxy);
    if (proxy == null || handle != null) {
      return call(handle == null ? connect() : handle.connection, method, proxy, bits, references);
    }
    EntryMethod called = linkage().boundary.methods.get(method);
    if (CompanionProxies.isOne(proxy)) {
      // It has no handle, so it crosses among the references.
      return connect()
          .call(
              method,
              proxy,
              bits,
              references != null ? references : Call.withoutReferences(called, proxy));
    }
    if (called.descriptor.endsWith(")V") && isInConstructor()) {
      // A JDK superclass's constructor calls an override. The real object will do so itself.
      return null;
    }
    throw new EnclaveException(
        called
            + " was called on a proxy that has no entry object. Make entry objects with their"
            + " constructors, not by deserializing. If a framework made a subclass to intercept calls, the method must not be final. [GEN660]");
  }

  private @Nullable Object call(
      Connection to,
      int method,
      @Nullable Object proxy,
      long[] bits,
      @Nullable Object @Nullable [] references)
      throws Throwable {
    return OPEN_JOURNALS.get() == 0
        ? to.call(method, proxy, bits, references)
        : Journal.call(this, to, method, proxy, bits, references);
  }

  /** The body of a member that the enclave does not offer. */
  public static RuntimeException notOffered(String member) {
    return new EnclaveException(
        "The enclave does not offer "
            + member
            + ": the build saw no call of it, or no shield overrides it. To offer it, add <Include>"
            + member.replace("<", "&lt;").replace(">", "&gt;")
            + "</Include> to genet.xml. [GEN642]");
  }

  /** Called by an entry class's superclass on the host, before it uses an object's field. */
  public static void requireFields(@Nullable Object holder) {
    if (holder != null && Proxies.handleField(holder.getClass()) != null) {
      throw new EnclaveException(
          "The host's code uses a field of a "
              + holder.getClass().getName()
              + ", whose fields are in the enclave. Call a method of the entry object instead. [GEN661]");
    }
  }

  @Nullable EmbeddedEnclave embedded() {
    return build().embedded;
  }

  String backend() {
    return build().backend;
  }

  long heapBytes() {
    return build().heapBytes;
  }

  Boundary boundary() {
    return linkage().boundary;
  }

  public void start() {
    Connection unused = connect();
  }

  public boolean isAlive() {
    Connection current = connection;
    return current != null && current.responds();
  }

  public boolean hasStarted() {
    return connection != null;
  }

  /** Unlike one that is frozen, such an enclave has lost its entry objects. */
  public boolean hasEnded() {
    Connection current = connection;
    return current != null && !current.isAlive();
  }

  /** That of one of its entry classes. */
  public String shownName() {
    List<EntryMethod> methods = boundary().methods;
    return methods.isEmpty() ? anyProxy.getName() : methods.get(0).owner;
  }

  public EnclaveMXBean statistics() {
    return linkage().statistics;
  }

  Connection reserveForRebuilding() {
    Connection fresh = connect();
    fresh.rebuilder = Thread.currentThread();
    return fresh;
  }

  public void stop() {
    lifecycle.lock();
    try {
      Connection current = connection;
      if (current != null) {
        current.stop();
      }
      if (publication != null) {
        publication.close();
      }
    } finally {
      lifecycle.unlock();
    }
  }

  /** Reading it takes no lock, since that loads classes. Two threads read the same. */
  private Build build() {
    if (build == null) {
      build = new Build(anyProxy, name);
    }
    return build;
  }

  private Linkage linkage() {
    if (linkage == null) {
      Build built = build();
      synchronized (linking) {
        if (linkage == null) {
          linkage = new Linkage(built, anyProxy.getClassLoader());
        }
      }
    }
    return linkage;
  }

  private Connection connect() {
    Connection current = connection;
    return current != null && current.isAlive() ? current : reconnect();
  }

  private Connection reconnect() {
    lifecycle.lock();
    try {
      Connection current = connection;
      if (current == null || !current.isAlive()) {
        current = openWhereItIs();
        connection = current;
        linkage().statistics.started(current);
        current.later("genet-publisher", MILLIS_BEFORE_JMX, this::publish);
      }
      return current;
    } finally {
      lifecycle.unlock();
    }
  }

  private void publish() {
    try {
      if (publication == null) {
        publication = new Publication(linkage().statistics, shownName());
      }
      publication.open();
    } catch (NoClassDefFoundError withoutJmx) {
      // This JVM lacks the module java.management.
    }
  }

  private Connection openWhereItIs() {
    Build own = build();
    if (own.embedded != null) {
      return EnclaveCache.ofThisJvm().start(own.embedded, folder -> openIn(folder.toString()));
    }
    return openIn(own.folder != null ? own.folder : EnclaveFolder.fromProperty(own));
  }

  private Connection openIn(@Nullable String given) {
    EnclaveFolder folder = EnclaveFolder.open(build(), given);
    Connection opened = Connection.open(folder, build().table, this::linkage);
    build().finishPreloading();
    try {
      folder.requireSameManifest();
    } catch (EnclaveException e) {
      opened.stop();
      throw e;
    }
    return opened;
  }

  private static boolean isInConstructor() {
    return Arrays.stream(new Throwable().getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("<init>"));
  }
}
