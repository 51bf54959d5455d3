package dev.genet.internal.enclave;

import dev.genet.internal.channel.Activity;
import dev.genet.internal.channel.Channel;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.wire.Message;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Starts a thread for each call lane that the host uses, and holds what all workers share. */
final class Workers {
  private static final int ATTEMPTS_TO_START = 5;
  private static final long MILLIS_BETWEEN_ATTEMPTS = 200;

  final Channel channel;
  final int byteLimit;
  final Dispatcher dispatcher;
  final ThreadWatch threads;
  final MemoryWatch memory;
  final Headroom headroom;

  private final AtomicReferenceArray<@Nullable LaneThread> byLane;

  /** For the next thread of each lane, if its predecessor has read the assignment. */
  private final @Nullable String[] names;

  private final boolean[] daemons;

  /** {@code byLane} is empty, and is what {@code headroom} looks at. */
  Workers(
      Channel channel,
      int byteLimit,
      Dispatcher dispatcher,
      MemoryWatch memory,
      Headroom headroom,
      AtomicReferenceArray<@Nullable LaneThread> byLane) {
    this.channel = channel;
    this.byteLimit = byteLimit;
    this.dispatcher = dispatcher;
    this.memory = memory;
    this.headroom = headroom;
    this.byLane = byLane;
    threads = new ThreadWatch(channel.controlLane());
    names = new String[channel.callLanes];
    daemons = new boolean[channel.callLanes];
  }

  void start() {
    // A thread that another worker made would inherit that one's InheritableThreadLocals.
    Thread starter = new Thread(this::startThreads, "genet-starter");
    starter.setDaemon(true);
    starter.start();
    // The first caller need not wait for its thread.
    channel.vacancies.ring(0);
  }

  /** The lane's thread calls this last, to be followed by a fresh one. */
  void handOver(int index, String name, boolean daemon) {
    names[index] = name;
    daemons[index] = daemon;
    channel.vacancies.reopen(index);
  }

  /** The lane's thread calls this last, to be followed by none. */
  void leave(int index, Lane lane) throws ChannelClosedException {
    byLane.set(index, null);
    channel.vacancies.leave(index, lane);
  }

  /** Whether one of the application's own threads moves, and then what each lane's thread does. */
  Message survey() {
    Message survey = new Message(Integer.MAX_VALUE).putBoolean(threads.anyMoves());
    for (int index = 0; index < byLane.length(); index++) {
      LaneThread thread = byLane.get(index);
      survey.putCount(thread == null ? Activity.IDLE : thread.activity());
    }
    return survey;
  }

  private void startThreads() {
    try {
      while (true) {
        startFor(channel.vacancies.take());
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      OwnProcess.die(e);
    }
  }

  private void startFor(int index) throws InterruptedException {
    String name = names[index];
    names[index] = null;
    for (int refusals = 0; ; ) {
      boolean made = false;
      try {
        LaneThread thread =
            new LaneThread(
                this, index, channel.callLane(index), name == null ? "genet-unassigned" : name);
        thread.setDaemon(name != null && daemons[index]);
        thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
        byLane.set(index, thread);
        made = true;
        thread.start();
        return;
      } catch (OutOfMemoryError e) {
        // The system's want of threads is that error too, and has nothing to do with the heap.
        if (made && headroom.exists()) {
          if (++refusals == ATTEMPTS_TO_START) {
            OwnProcess.die(
                "The system refused it another thread. Raise the limits on processes and memory, or lower <Jvm threads=\"...\"/> or its stack in genet.xml. [GEN658]");
          }
          Thread.sleep(MILLIS_BETWEEN_ATTEMPTS);
        }
        headroom.await(e);
      }
    }
  }
}
