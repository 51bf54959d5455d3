package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.channel.Channel;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.channel.Vacancies;
import dev.genet.internal.codec.Handles;
import dev.genet.internal.codec.Types;
import dev.genet.internal.wire.Backend;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Initializers;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One life of an enclave, from the start of its process to the end. */
final class Connection {
  private static final int SERVICE_LIMIT = 1 << 20;
  private static final long MILLIS_TO_STOP = 1000;
  private static final long MILLIS_FOR_SHUTDOWN_HOOKS = 60_000;
  private static final long MILLIS_FOR_SERVICES_TO_END = 2000;
  private static final long MILLIS_AFTER_A_FULL_HEAP = 10;
  private static final long NANOS_BETWEEN_SWEEPS = 1_000_000_000;

  final Linkage linkage;
  final Boundary boundary;
  final Types types;
  final Channel channel;
  final ProxyTable proxies = new ProxyTable(this);
  final CallbackTable callbacks = new CallbackTable();
  final Handles incoming = new HostHandles(this, proxies, null);
  final Reclaimer reclaimer = new Reclaimer(this);
  final HostCalls hostCalls;
  final ShutdownHooks hooks;
  final LanePool lanes;
  final Logs logs;
  final ThreadDumps dumps;
  final Places places = new Places();
  final KeepAlive keepAlive = new KeepAlive();

  /** By the low bits of the number of the thread that used one last. */
  private final AtomicReferenceArray<@Nullable Call> idleCalls = new AtomicReferenceArray<>(64);

  private final AbandonedCalls abandoned = new AbandonedCalls();
  private final ChildProcess process;
  private final Pulse pulse;
  private final CompletableFuture<String> end = new CompletableFuture<>();
  private final Queue<Thread> services = new ConcurrentLinkedQueue<>();

  /** While a {@link Journal} is repeated, the only thread that may call. */
  volatile @Nullable Thread rebuilder;

  private volatile boolean stopped;
  private volatile @Nullable IOException keyServiceFailure;
  private long lastSweep = System.nanoTime();

  private interface Service {
    void run() throws ChannelClosedException, InterruptedException;
  }

  private Connection(ChildProcess process, Backend backend, Linkage linkage) throws IOException {
    this.process = process;
    this.linkage = linkage;
    boundary = linkage.boundary;
    types = linkage.types;
    hostCalls = new HostCalls(this, linkage);
    channel =
        new Channel(
            new Channel.Descriptors(process.memory, process.bellIn, process.bellOut),
            true,
            backend,
            boundary.threads,
            Integer.MAX_VALUE,
            this::countReceipt);
    hooks = new ShutdownHooks(channel);
    lanes = new LanePool(channel, boundary.threads);
    logs = new Logs(linkage.loader);
    dumps = new ThreadDumps(channel, lanes);
    pulse = new Pulse(channel, process, logs);
  }

  static Connection open(EnclaveFolder folder, byte[] table, Supplier<Linkage> linker) {
    String failure = "The enclave in " + folder.path + " did not start: ";
    Connection connection;
    try {
      connection = to(new ChildProcess(folder), folder, linker);
    } catch (IOException e) {
      throw new EnclaveException(failure + e.getMessage(), e);
    }
    try {
      connection.greet(table);
    } catch (ChannelClosedException e) {
      String ending = connection.end.join();
      IOException relaying = connection.keyServiceFailure;
      throw new EnclaveException(failure + (relaying == null ? ending : relaying.getMessage()));
    } catch (RuntimeException | Error e) {
      connection.process.kill();
      throw e;
    }
    return connection;
  }

  /** Links only now, while the other JVM starts. */
  private static Connection to(ChildProcess process, EnclaveFolder folder, Supplier<Linkage> linker)
      throws IOException {
    try {
      return new Connection(process, folder.backend, linker.get());
    } catch (IOException | RuntimeException | Error e) {
      process.kill();
      String unused = process.finish();
      throw e;
    }
  }

  /** The parameters are those of {@link Call#run}. */
  @Nullable Object call(
      int method, @Nullable Object proxy, long[] bits, @Nullable Object @Nullable [] references)
      throws Throwable {
    Thread caller = Thread.currentThread();
    if (abandoned.first != null) {
      abandoned.finishThoseOf(caller);
    }
    long began = System.nanoTime();
    int[] place = places.ofCurrentThread();
    boolean nested = place[Places.LANE] != Places.NO_LANE;
    Thread builder = rebuilder;
    if (builder != null && builder != caller && !nested && !stopped) {
      throw new EnclaveException(
          boundary.methods.get(method)
              + " was called while the entry objects of an enclave that had ended were being built again. Try again. [GEN650]");
    }
    int slot =
        ((int) caller.getId() + (nested ? place[Places.DEPTH] : 0)) & (idleCalls.length() - 1);
    Call idle = idleCalls.getAndSet(slot, null);
    Call call = idle != null ? idle : new Call(this);
    try {
      return call.run(method, proxy, bits, references, began);
    } catch (EnclaveException e) {
      linkage.statistics.threw(e);
      throw e;
    } finally {
      try {
        if (call.isGivenUp()) {
          // Without a caller, so that this thread's next call does not wait for it.
          synchronized (abandoned) {
            call.nextAbandoned = abandoned.first;
            abandoned.first = call;
          }
          channel.hastenChore();
        } else {
          call.finish();
          idleCalls.lazySet(slot, call);
        }
      } catch (Error noStackOrMemory) {
        call.caller = caller;
        synchronized (abandoned) {
          call.nextAbandoned = abandoned.first;
          abandoned.first = call;
        }
      }
      linkage.statistics.ended(slot, System.nanoTime() - began);
    }
  }

  /** Runs a chore once the enclave has lived for a while, unless it ends or is stopped first. */
  void later(String name, long millis, Runnable chore) {
    daemon(
        name,
        () -> {
          if (!endsWithin(millis)) {
            chore.run();
          }
        });
  }

  private boolean endsWithin(long millis) throws InterruptedException {
    try {
      String unused = end.get(millis, TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException | TimeoutException stillAlive) {
      return false;
    }
  }

  boolean isAlive() {
    // A shutdown hook may call the host, and that the enclave.
    return !end.isDone() && (!stopped || places.ofCurrentThread()[Places.LANE] != Places.NO_LANE);
  }

  /** Whether it is alive, and neither stopped nor frozen. */
  boolean responds() {
    return isAlive() && !channel.isFrozen() && !process.isSuspended();
  }

  void stop() {
    stopped = true;
    daemon("genet-stopper", () -> channel.controlLane().post(Signal.STOP, new Message(0)));
    Thread killer =
        daemon(
            "genet-killer",
            () -> {
              Thread.sleep(MILLIS_TO_STOP);
              for (long waited = MILLIS_TO_STOP;
                  waited < MILLIS_FOR_SHUTDOWN_HOOKS && hooks.exist() && !channel.isFrozen();
                  waited += MILLIS_TO_STOP) {
                Thread.sleep(MILLIS_TO_STOP);
              }
              process.kill();
            });
    end.join();
    killer.interrupt();
    awaitServices();
  }

  /** A container reports each thread that outlives the application which started it. */
  private void awaitServices() {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(MILLIS_FOR_SERVICES_TO_END);
    try {
      for (Thread service : services) {
        if (service != Thread.currentThread()) {
          // Not for ever: the console's may wait for a stream that the caller has locked.
          TimeUnit.NANOSECONDS.timedJoin(service, deadline - System.nanoTime());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    services.removeIf(service -> !service.isAlive());
  }

  /** Says why the channel closed. */
  EnclaveException failure(EntryMethod method) {
    process.kill();
    String reason = end.join();
    return new EnclaveException(
        method
            + " failed because the enclave has ended. "
            + (stopped ? "It was stopped." : reason)
            + " Its entry objects are gone; a new one starts a fresh enclave. [GEN650]");
  }

  /** The enclave announces its own objects, and those of the host that it sends back. */
  private void countReceipt(long number) {
    if (number >= Callbacks.RETURNED) {
      callbacks.release(number - Callbacks.RETURNED, 0, -1);
    } else {
      proxies.countReceipt(number);
    }
  }

  private void greet(byte[] table) throws ChannelClosedException {
    daemon("genet-initializer", Connection::initializeAhead);
    Thread releaser =
        daemon("genet-releaser", persistent(() -> proxies.releaseDropped(channel.controlLane())));
    Thread collector =
        linkage.guide == null ? releaser : daemon("genet-reclaimer", persistent(reclaimer::run));
    daemon(
        "genet-doorbell",
        () -> {
          Consumer<Runnable> finishers = work -> daemon("genet-finisher", work::run);
          ExitWatch exit = new ExitWatch(channel::expectExit);
          channel.answerBells(() -> doChores(finishers));
          exit.close();
          channel.close();
          end.complete(process.finish());
          releaser.interrupt();
          collector.interrupt();
          callbacks.clear();
          lanes.close();
          keepAlive.close();
          hooks.close();
        });
    Delivery text = new Delivery(Integer.MAX_VALUE);
    daemon("genet-console", persistent(() -> relayConsole(text)));

    Message hello = new Message(Integer.MAX_VALUE).putLong(Boundary.checksumOf(table));
    hello.putText(Output.charsetOf("stdout")).putText(Output.charsetOf("stderr"));
    OwnDefaults.write(hello, linkage);
    for (String setting : boundary.settings) {
      hello.putText(System.getProperty(setting)).putText(System.getenv(setting));
    }
    channel.controlLane().post(Signal.HELLO, hello);
    CompletableFuture<Boolean> ready = new CompletableFuture<>();
    daemon("genet-control", persistent(() -> listen(ready)));
    if (!ready.join()) {
      throw new ChannelClosedException("it ended before it was ready");
    }
    daemon(
        "genet-pulse",
        persistent(
            () -> {
              while (!endsWithin(Pulse.MILLIS_BETWEEN_PINGS)) {
                pulse.ping();
              }
            }));
  }

  private static void initializeAhead() {
    Initializers.run(Initializers.ofHost());
    // The JDK's classes for that would fail for good where nested calls first exhaust a stack.
    StackTraceElement[] unused = new Throwable().getStackTrace();
  }

  /** On the doorbell's thread, which must neither block nor fail. */
  private void doChores(Consumer<Runnable> finishers) {
    pulse.check();
    abandoned.finishAll(finishers);
    int vacant = Vacancies.NONE;
    try {
      while ((vacant = channel.vacancies.poll()) != Vacancies.NONE) {
        daemon("genet-callback-" + vacant, persistent(new CallbackThread(this, vacant)::serve));
      }
      long now = System.nanoTime();
      if (now - lastSweep > NANOS_BETWEEN_SWEEPS) {
        lastSweep = now;
        if (lanes.hasDeadOwners()) {
          daemon("genet-sweeper", persistent(lanes::sweep));
        }
      }
    } catch (VirtualMachineError noThreadYet) {
      if (vacant != Vacancies.NONE) {
        channel.vacancies.reopen(vacant);
      }
    }
  }

  private void listen(CompletableFuture<Boolean> ready) throws ChannelClosedException {
    try {
      while (true) {
        Delivery news = channel.controlLane().receive(SERVICE_LIMIT, Lane.IGNORE);
        if (news.signal == Signal.READY) {
          ready.complete(true);
        } else if (news.signal == Signal.PROVISION && !ready.isDone()) {
          channel
              .controlLane()
              .post(Signal.PROVISION, KeyServiceClient.relay(news.message.toBytes()));
        } else {
          heed(news);
        }
      }
    } catch (IOException e) {
      keyServiceFailure = e;
      process.kill();
    } finally {
      ready.complete(false);
    }
  }

  private void heed(Delivery news) {
    try {
      if (news.signal == Signal.INTERRUPT) {
        channel.interrupt(news.cursor());
      } else if (news.signal == Signal.RELEASE) {
        hostCalls.release(news.cursor());
      } else if (news.signal == Signal.COLLECT) {
        reclaimer.heard();
      } else if (news.signal == Signal.PING) {
        pulse.heard();
      } else if (news.signal == Signal.THREAD_DUMP) {
        dumps.heard(news.cursor());
      } else if (news.signal == Signal.SURVEY) {
        lanes.report(news.cursor());
      } else if (news.signal == Signal.THREADS_ENDED) {
        keepAlive.change(-1);
      } else if (news.signal == Signal.HAS_HOOKS) {
        hooks.expect();
      } else if (news.signal == Signal.RUN_HOOKS) {
        hooks.close();
      }
    } catch (Refusal malformed) {
      // No news has an answer that could carry a refusal.
    }
  }

  private void relayConsole(Delivery text) throws ChannelClosedException {
    Lane lane = channel.console().lane;
    while (true) {
      if (lane.owesReply()) {
        lane.post(Signal.ANSWER, new Message(0));
      }
      lane.receive(text, Lane.IGNORE);
      try {
        Responder.requireWhole(text);
        lane.post(Signal.ANSWER, Output.serve(text, logs));
      } catch (RuntimeException | Error streamFailed) {
        // No caller waits for this text, and the enclave's threads must be able to print again.
      }
    }
  }

  /** The application may fill the heap for a moment, and the enclave still needs the service. */
  private static Service persistent(Service service) {
    return () -> {
      while (true) {
        try {
          service.run();
          return;
        } catch (OutOfMemoryError forNow) {
          Thread.sleep(MILLIS_AFTER_A_FULL_HEAP);
        }
      }
    };
  }

  private Thread daemon(String name, Service service) {
    Thread thread =
        new Thread(
            () -> {
              try {
                service.run();
              } catch (ChannelClosedException | InterruptedException ended) {
                // The doorbell's thread reports why.
              }
            },
            name);
    thread.setDaemon(true);
    services.removeIf(earlier -> earlier.getState() == Thread.State.TERMINATED);
    services.add(thread);
    // Last, so that an error means that it does not run.
    thread.start();
    return thread;
  }
}
