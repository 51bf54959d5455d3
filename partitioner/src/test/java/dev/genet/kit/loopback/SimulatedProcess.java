package dev.genet.kit.loopback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.genet.Enclave;
import dev.genet.internal.enclave.EnclaveLoader;
import dev.genet.internal.enclave.EnclaveMain;
import dev.genet.kit.OwnClasses;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A group of threads with its own classes, properties, standard streams and exit status. */
public final class SimulatedProcess extends ThreadGroup {
  static final Path RUNTIME = OwnClasses.locationOf(Enclave.class);

  private static final int KILLED = -9;
  private static final int MINUTES_UNTIL_HUNG = 5;

  public final ByteArrayOutputStream out = new ByteArrayOutputStream();
  public final ByteArrayOutputStream err = new ByteArrayOutputStream();
  public final Properties properties = (Properties) System.getProperties().clone();

  private final ThreadGroup siblings;
  private final ProcessLoader classes;
  private final List<SimulatedProcess> children = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Ending> ending = new CompletableFuture<>();

  /** An enclave's end of the channel to its host. Null in a host. */
  private ChannelEnd channel;

  private volatile ClassLoader systemLoader;

  private record Ending(int status, String lastWords) {}

  /** Unwinds a thread whose process has ended. */
  private static final class Ended extends Error {}

  private interface Main {
    void run() throws ReflectiveOperationException;
  }

  @SuppressWarnings("removal")
  SimulatedProcess(ThreadGroup siblings, List<Path> classPath) {
    super(siblings, "simulated");
    // Otherwise its parent would hold it, with all its classes, after its last thread.
    setDaemon(true);
    this.siblings = siblings;
    try {
      classes = new ProcessLoader(this, classPath);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    systemLoader = classes;
  }

  /** Like {@code java}, it ends when its last thread does that is no daemon. */
  void startMain(String mainClass, String... arguments) {
    start(
        () -> {
          Method main = classes.loadClass(mainClass).getMethod("main", String[].class);
          main.setAccessible(true);
          main.invoke(null, (Object) arguments);
        });
  }

  /** Starts as the launcher starts a JVM, and returns the child's number, which is never 0. */
  public int spawnEnclave(Path folder) {
    SimulatedProcess child = new SimulatedProcess(siblings, List.of(RUNTIME));
    child.channel = new ChannelEnd();
    child.properties.setProperty("java.home", folder.resolve("runtime").toString());
    children.add(child);
    child.start(child::serve);
    return children.indexOf(child) + 1;
  }

  public SimulatedProcess child(int number) {
    return children.get(number - 1);
  }

  public ChannelEnd endOfChannel(int descriptor) {
    return channel != null ? channel : child(descriptor).channel.other;
  }

  public ClassLoader systemLoader() {
    return systemLoader;
  }

  public void exit(int status, String lastWords) {
    end(new Ending(status, lastWords));
    throw new Ended();
  }

  public void kill() {
    end(new Ending(KILLED, ""));
  }

  public int awaitStatus() {
    return ending.copy().orTimeout(MINUTES_UNTIL_HUNG, MINUTES).join().status();
  }

  public String lastWords() {
    return ending.join().lastWords();
  }

  boolean startedAnEnclave() {
    return !children.isEmpty();
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    if (!ending.isDone()) {
      thrown.printStackTrace(new PrintStream(err, true, UTF_8));
    }
  }

  private void serve() throws ReflectiveOperationException {
    systemLoader =
        (ClassLoader)
            classes
                .loadClass(EnclaveLoader.class.getName())
                .getConstructor(ClassLoader.class)
                .newInstance(classes);
    classes.loadClass(EnclaveMain.class.getName()).getMethod("serve").invoke(null);
  }

  private void start(Main main) {
    Thread thread = new Thread(this, () -> run(main), "main", 0, false);
    thread.setDaemon(false);
    thread.setContextClassLoader(classes);
    thread.start();
  }

  private void run(Main main) {
    int status = 0;
    try {
      main.run();
    } catch (ReflectiveOperationException | LinkageError e) {
      uncaughtException(
          Thread.currentThread(), e instanceof InvocationTargetException ? e.getCause() : e);
      status = 1;
    }
    try {
      for (Thread holder = holder(); holder != null && !ending.isDone(); holder = holder()) {
        holder.join();
      }
    } catch (InterruptedException ended) {
      // Another thread has ended the process.
    }
    end(new Ending(status, ""));
  }

  private Thread holder() {
    Thread[] all = new Thread[2 * activeCount()];
    return Arrays.stream(all, 0, enumerate(all))
        .filter(thread -> !thread.isDaemon() && thread != Thread.currentThread())
        .findAny()
        .orElse(null);
  }

  private void end(Ending how) {
    if (ending.complete(how)) {
      children.forEach(SimulatedProcess::kill);
      if (channel != null) {
        channel.hangUp();
      }
      interrupt();
    }
  }
}
