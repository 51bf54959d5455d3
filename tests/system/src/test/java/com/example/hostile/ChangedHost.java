package com.example.hostile;

import dev.genet.internal.channel.Channel;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.Handles;
import dev.genet.internal.codec.Types;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Message;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/**
 * Goes around the proxies, to its own enclave's last lane. Prints each answer, then an honest one.
 */
public final class ChangedHost implements Handles {
  private static final int THREADS = 4;

  private final Main.Safe safe = new Main.Safe();
  private final Main.Other other = new Main.Other();
  private final Main.Safe subclass = new Main.Open();
  private final Object connection = field(field(safe, "genet$handle"), "connection");
  private final Channel channel = (Channel) field(connection, "channel");
  private final Types types = (Types) field(connection, "types");
  private final List<String> methods =
      ((Boundary) field(connection, "boundary")).methods.stream().map(Object::toString).toList();
  private final int sum = methods.indexOf(Main.Safe.class.getName() + "#sum");
  private final int touch = methods.indexOf(Main.Safe.class.getName() + "#touch");
  private final Lane lane = channel.callLane(THREADS - 1).lane;
  private long handle = numberIn(safe);

  public static void main(String[] arguments) throws Exception {
    ChangedHost host = new ChangedHost();
    host.misbehave(arguments[0]);
    System.out.println("honest call: " + host.safe.sum(new byte[1]));
  }

  private void misbehave(String how) throws Exception {
    switch (how) {
      case "freedHandle" -> {
        Main.Safe dropped = new Main.Safe();
        handle = numberIn(dropped);
        channel.controlLane().post(Signal.RELEASE, new Message(16).putLong(handle).putLong(1));
        while (ask(Signal.CALL, call(sum, new byte[0])).equals("1")) {
          Thread.sleep(10);
        }
        System.out.println(ask(Signal.CALL, call(sum, new byte[0])));
      }
      case "otherHandle" -> {
        handle = numberIn(other);
        System.out.println(ask(Signal.CALL, call(sum, new byte[0])));
      }
      case "subclassHandle" -> {
        handle = numberIn(subclass);
        System.out.println(ask(Signal.CALL, call(sum, new byte[0])));
      }
      case "bareOtherHandle" -> System.out.println(askBare(touch, other));
      case "bareSubclassHandle" -> System.out.println(askBare(touch, subclass));
      case "bareWithoutArguments" -> System.out.println(askBare(sum, safe));
      case "bareConstructor" ->
          System.out.println(askBare(methods.indexOf(Main.Safe.class.getName() + "#<init>"), safe));
      case "unknownMethod" ->
          System.out.println(ask(Signal.CALL, call(methods.size(), new byte[0])));
      case "wrongClass" -> System.out.println(ask(Signal.CALL, call(sum, "text")));
      case "tooLarge" -> System.out.println(ask(Signal.CALL, call(sum, new byte[8 << 20])));
      case "nonsense" -> {
        for (Signal signal : EnumSet.complementOf(EnumSet.of(Signal.STOP))) {
          channel.controlLane().post(signal, new Message(9).putLong(Integer.MAX_VALUE).putByte(1));
          System.out.println(ask(signal, new Message(1).putByte(0xff)));
        }
      }
      case "nonsenseInACallback" -> {
        for (Signal signal : List.of(Signal.ASSIGN, Signal.END, Signal.HANDLES)) {
          try {
            safe.tell(() -> postOnOwnLane(signal));
          } catch (RuntimeException refused) {
            System.out.println(refused);
          }
        }
      }
      case "leavesReplyUnread" -> {
        for (int thread = 0; thread < THREADS; thread++) {
          channel.callLane(thread).lane.post(Signal.CALL, call(sum, new byte[5]));
        }
      }
      case "neverReads" ->
          inBackground(
              () -> {
                while (true) {
                  lane.post(Signal.CALL, call(methods.size(), null));
                }
              });
      case "answers" -> ChangedTellers.tryEach();
      default -> rewriteDuringCalls();
    }
  }

  /** Scribbles over all bytes of the lane's inbound ring, frames and positions too. */
  private void rewriteDuringCalls() throws Exception {
    // As in layout.h: two service lanes, and then a callback lane after each call lane.
    int ringBytes = 256 + (128 << 10);
    long start = 4L * (256 + (16 << 10)) + 4L * (THREADS - 1) * ringBytes;
    Path memory = Path.of("/proc/self/fd/" + field(field(connection, "process"), "memory"));
    ByteBuffer ring;
    try (FileChannel file =
        FileChannel.open(memory, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      ring = file.map(FileChannel.MapMode.READ_WRITE, start, ringBytes);
    }
    Thread scribbler =
        new Thread(
            () ->
                new Random(1)
                    .ints(20_000_000, 0, ringBytes)
                    .forEach(at -> ring.put(at, (byte) at)));
    scribbler.start();
    inBackground(
        () -> {
          while (true) {
            ask(Signal.CALL, call(sum, new byte[1000]));
          }
        });
    scribbler.join();
  }

  private void postOnOwnLane(Signal signal) {
    try {
      channel.callLane(0).lane.post(signal, new Message(0));
    } catch (ChannelClosedException e) {
      throw new AssertionError(e);
    }
  }

  private static void inBackground(Callable<Object> work) throws InterruptedException {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
    while (thread.getState() == Thread.State.RUNNABLE) {
      Thread.sleep(10);
    }
  }

  private Message call(int method, Object argument) {
    Message message = new Message(Integer.MAX_VALUE).putCount(method);
    new Encoder(types, this, message).encode(safe, argument);
    return message;
  }

  private String askBare(int method, Object receiver) throws Exception {
    return ask(Signal.BARE_CALL, new Message(16).putCount(method).putLong(numberIn(receiver)));
  }

  private String ask(Signal signal, Message message) throws Exception {
    lane.post(signal, message);
    Delivery reply = lane.receive(Integer.MAX_VALUE, () -> {});
    return String.valueOf(Graph.ofReply(types, this, reply.message, 0, null).build()[0]);
  }

  @Override
  public long numberOf(Object proxy) {
    return handle;
  }

  @Override
  public Object objectOf(long number, Class<?> entryClass) {
    throw new AssertionError();
  }

  private static long numberIn(Object proxy) {
    return (Long) field(field(proxy, "genet$handle"), "number");
  }

  private static Object field(Object holder, String name) {
    try {
      Field field = holder.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(holder);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
