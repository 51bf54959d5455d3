package dev.genet.internal.enclave;

import dev.genet.internal.channel.Channel;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.shield.Sealer;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Initializers;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Starts the enclave's runtime, and then serves the control lane. */
public final class EnclaveMain {
  private static final int CONTROL_LIMIT = 1 << 20;

  private final Boundary boundary;
  private final Channel channel;
  private final Exports exports;
  private final Imports imports;
  private final Message nothing = new Message(0);

  private EnclaveMain(Boundary boundary) throws IOException, ClassNotFoundException {
    this.boundary = boundary;
    imports = new Imports(boundary.callbacks);
    exports = new Exports(boundary.shields, imports);
    channel =
        new Channel(
            new Channel.Descriptors(OwnProcess.MEMORY, OwnProcess.BELL_IN, OwnProcess.BELL_OUT),
            false,
            OwnProcess.ownBackend(),
            boundary.threads,
            boundary.byteLimit,
            imports::countReceipt);
  }

  /** Called by the launcher. Never returns. */
  public static void serve() throws IOException {
    OwnProcess.prepare();
    System.setProperty("java.class.path", Contents.FILE.getPath());
    byte[] table = Contents.read(Boundary.RESOURCE);
    try {
      Secrecy.start();
      new EnclaveMain(Boundary.parse(table)).run(Boundary.checksumOf(table));
    } catch (ChannelClosedException hostGone) {
      Ending.exit();
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      OwnProcess.die(e);
    }
  }

  private void run(long checksum)
      throws ChannelClosedException, IOException, ReflectiveOperationException {
    Thread doorbell =
        new Thread(
            () -> {
              channel.answerBells(Lane.IGNORE);
              channel.close();
            },
            "genet-doorbell");
    doorbell.setDaemon(true);
    doorbell.start();

    Initializers.run(Initializers.ofEnclave(Secrecy.isOn()));
    Initializers.run(Initializers.ofJdk(Contents.read(Initializers.OF_JDK)));
    Lane control = channel.controlLane();
    Cursor hello = control.receive(CONTROL_LIMIT, Lane.IGNORE).message.cursor();
    if (hello.getLong() != checksum) {
      OwnProcess.die(
          "host.jar comes from another build. Use the one in the enclave's folder. [GEN504]");
    }
    HostServices.install(channel.console());
    Console.install(hello.getText(), hello.getText());
    if (boundary.shields.withholdMessages) {
      Withholding.install();
    }
    Settings.apply(boundary, hello);
    JdkMisses.listen();
    if (boundary.shields.owner != null) {
      Provisioning.run(boundary.shields.owner, control);
    }

    Sealer.install(new OwnProcess());
    String awaited = OwnProcess.awaitedKey();
    if (awaited != null) {
      Provisioning.unlockMounts(awaited);
    }

    AtomicReferenceArray<@Nullable LaneThread> byLane =
        new AtomicReferenceArray<>(channel.callLanes);
    Headroom headroom = new Headroom(byLane);
    Dispatcher dispatcher =
        new Dispatcher(
            boundary, Profiles.parse(Contents.read(Profiles.RESOURCE)), exports, headroom);
    Workers workers =
        new Workers(
            channel, boundary.byteLimit, dispatcher, new MemoryWatch(exports), headroom, byLane);
    CallbackLanes.install(workers);
    imports.start(dispatcher.callsToHost, control);
    workers.start();
    control.post(Signal.READY, new Message(0));

    Delivery order = new Delivery(CONTROL_LIMIT);
    while (true) {
      try {
        control.receive(order, Lane.IGNORE);
        obey(order.signal, order.cursor(), workers);
      } catch (Refusal | IndexOutOfBoundsException | OutOfMemoryError cannotBeObeyed) {
        // No order has an answer that could carry a refusal.
      }
    }
  }

  private void obey(Signal signal, Cursor untrusted, Workers workers)
      throws ChannelClosedException {
    switch (signal) {
      case INTERRUPT:
        channel.interrupt(untrusted);
        break;
      case RELEASE:
        while (untrusted.remaining() > 0) {
          exports.release(untrusted.getLong(), untrusted.getLong());
        }
        break;
      case SURVEY:
        channel.controlLane().post(Signal.SURVEY, workers.survey());
        break;
      case PING:
        HostServices.heed(untrusted.getByte());
        Pings.heard();
        channel.controlLane().post(Signal.PING, nothing);
        break;
      case THREAD_DUMP:
        ThreadDump.send(channel.controlLane());
        break;
      case COLLECT:
        System.gc();
        channel.controlLane().post(Signal.COLLECT, nothing);
        break;
      case RUN_HOOKS:
        Ending.runHooks(channel.controlLane());

        break;
      case STOP:
        Ending.exitOnRequest(channel.controlLane());
        break;
      default:
        throw Refusal.malformed("the control lane does not carry " + signal);
    }
  }
}
