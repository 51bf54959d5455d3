package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Bytes;
import dev.genet.internal.wire.EntryMethod;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Where proxies enter an enclave. There is one gate for each output folder on the class path. */
public final class Gate {

  /** Followed by an entry class's name: a resource that holds its enclave's name. */
  public static final String ENTRIES = "META-INF/genet/entries/";

  /** Followed by an enclave's name and a slash: the folder of its resources. */
  public static final String ENCLAVES = "META-INF/genet/enclaves/";

  public static final String BOUNDARY = "boundary.bin";
  public static final String SIGNER = "signer.der";
  public static final String HEAP = "heap.txt";

  /** Where the output folder is, for proxies that were unpacked from host.jar. */
  public static final String FOLDER = "folder.txt";

  /** Starting JMX costs as much as starting the enclave, so short programs are spared it. */
  private static final long MILLIS_BEFORE_JMX = 1000;

  private static final Map<ClassLoader, Map<String, WeakReference<Gate>>> GATES =
      new WeakHashMap<>();

  private final Class<?> anyProxy;
  private final String resources;
  private final byte[] table;
  private final byte[] signer;
  private volatile @Nullable Linkage linkage;
  private volatile @Nullable Publication publication;
  private volatile @Nullable Connection connection;

  private Gate(Class<?> proxy, String name) {
    anyProxy = proxy;
    resources = ENCLAVES + name + '/';
    table = resource(proxy, resources + BOUNDARY);
    signer = resource(proxy, resources + SIGNER);
    Boundary.requireVersion(table);
  }

  public static boolean isProxy(Class<?> type) {
    return Proxies.nearestProxyClass(type) == type;
  }

  public static Gate of(Class<?> proxy) {
    if (!isProxy(proxy)) {
      throw new EnclaveException(
          proxy.getName()
              + " is not a proxy. Name it in an <EntryClass>, and put host.jar first on the class"
              + " path.");
    }
    try {
      // Only an initialized proxy holds on to its gate, and so to an enclave that was started
      // early.
      Class.forName(proxy.getName(), true, proxy.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
    String name = new String(resource(proxy, ENTRIES + proxy.getName()), UTF_8);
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
    List<WeakReference<Gate>> gates;
    synchronized (GATES) {
      gates = new ArrayList<>(GATES.getOrDefault(loader, Collections.emptyMap()).values());
    }
    gates.stream().map(WeakReference::get).filter(Objects::nonNull).forEach(Gate::stop);
  }

  /** Runs a constructor in the enclave, and ties the proxy to the new object. */
  public void construct(Object proxy, int method, @Nullable Object[] arguments) throws Throwable {
    Object unused = connect().call(method, proxy, arguments);
  }

  public @Nullable Object callStatic(int method, @Nullable Object[] arguments) throws Throwable {
    return connect().call(method, null, arguments);
  }

  /** A method without parameters. The proxy is null for a static one. */
  public @Nullable Object callBare(int method, @Nullable Object proxy) throws Throwable {
    Handle handle = proxy == null ? null : Proxies.handleOf(proxy);
    if (linkage().statics.count() > 0 || (proxy != null && handle == null)) {
      return proxy == null ? callStatic(method, new Object[0]) : call(method, new Object[] {proxy});
    }
    return (handle == null ? connect() : handle.connection).call(method, proxy, null);
  }

  /** The first argument is the proxy. */
  public @Nullable Object call(int method, @Nullable Object[] arguments) throws Throwable {
    Handle handle = Proxies.handleOf(Objects.requireNonNull(arguments[0]));
    if (handle != null) {
      return handle.connection.call(method, null, arguments);
    }
    EntryMethod called = linkage().boundary.methods.get(method);
    if (called.descriptor.endsWith(")V") && isInConstructor()) {
      // A JDK superclass's constructor calls an override. The real object will do so itself.
      return null;
    }
    throw new EnclaveException(
        called
            + " was called on a proxy that has no entry object. Make entry objects with their"
            + " constructors, not by deserializing. If a framework made a subclass to intercept calls, the method must not be final.");
  }

  /** The body of a member that the enclave does not offer. */
  public static RuntimeException notOffered(String member) {
    return new EnclaveException(
        "The enclave does not offer "
            + member
            + ": the build saw no call of it, or no shield overrides it. To offer it, add <Include>"
            + member.replace("<", "&lt;").replace(">", "&gt;")
            + "</Include> to genet.xml.");
  }

  /** Called by an entry class's superclass on the host, before it uses an object's field. */
  public static void requireFields(@Nullable Object holder) {
    if (holder != null && Proxies.handleField(holder.getClass()) != null) {
      throw new EnclaveException(
          "The host's code uses a field of a "
              + holder.getClass().getName()
              + ", whose fields are in the enclave. Call a method of the entry object instead.");
    }
  }

  @Nullable EmbeddedEnclave embedded() {
    return EmbeddedEnclave.find(file -> anyProxy.getResource('/' + resources + file));
  }

  long heapBytes() {
    return Long.parseLong(new String(resource(anyProxy, resources + HEAP), UTF_8));
  }

  Boundary boundary() {
    return linkage().boundary;
  }

  public void start() {
    Connection unused = connect();
  }

  public boolean isAlive() {
    Connection current = connection;
    return current != null && current.isAlive();
  }

  public synchronized void stop() {
    Connection current = connection;
    if (current != null) {
      current.stop();
    }
    if (publication != null) {
      publication.close();
    }
  }

  private Linkage linkage() {
    if (linkage == null) {
      // Not this gate's lock, which is held while an enclave starts.
      synchronized (table) {
        if (linkage == null) {
          linkage = new Linkage(Boundary.parse(table), anyProxy.getClassLoader());
        }
      }
    }
    return linkage;
  }

  private Connection connect() {
    Connection current = connection;
    return current != null && current.isAlive() ? current : reconnect();
  }

  private synchronized Connection reconnect() {
    Connection current = connection;
    if (current == null || !current.isAlive()) {
      current = openWhereItIs();
      connection = current;
      linkage().statistics.started(current);
      current.later("genet-publisher", MILLIS_BEFORE_JMX, this::publish);
    }
    return current;
  }

  private void publish() {
    try {
      if (publication == null) {
        List<EntryMethod> methods = boundary().methods;
        publication =
            new Publication(
                linkage().statistics,
                methods.isEmpty() ? anyProxy.getName() : methods.get(0).owner);
      }
      publication.open();
    } catch (NoClassDefFoundError withoutJmx) {
      // This JVM lacks the module java.management.
    }
  }

  private Connection openWhereItIs() {
    if (anyProxy.getResource('/' + resources + FOLDER) != null) {
      return openIn(new String(resource(anyProxy, resources + FOLDER), UTF_8));
    }
    EmbeddedEnclave embedded = embedded();
    return embedded == null
        ? openIn(EnclaveFolder.fromProperty(table))
        : EnclaveCache.ofThisJvm().start(embedded, folder -> openIn(folder.toString()));
  }

  private Connection openIn(@Nullable String folder) {
    return Connection.open(EnclaveFolder.open(anyProxy, folder, signer), table, this::linkage);
  }

  private static boolean isInConstructor() {
    return Arrays.stream(new Throwable().getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("<init>"));
  }

  private static byte[] resource(Class<?> proxy, String path) {
    URL resource = proxy.getResource('/' + path);
    try {
      if (resource == null) {
        throw new FileNotFoundException(path);
      }
      return Bytes.read(resource);
    } catch (IOException e) {
      throw new EnclaveException("host.jar is incomplete. Run genet partition again.", e);
    }
  }
}
