package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.LogRequest;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Severity;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One of the host's loggers, as the enclave's end of each logging API uses it. It knows the
 * logger's level, so what is disabled does not cross.
 */
public final class Log {
  private static final int LONGEST_ANSWER = 16 << 20;
  private static final int UNOPENED = -1;

  /** By API, and then by name. */
  private static final Map<String, Map<String, Log>> ALL = new ConcurrentHashMap<>();

  public final String name;

  private final String api;
  private final String nameOnHost;
  private final int floor;
  private final int floorOfLibraries;

  private volatile @Nullable Object facade;
  private volatile int number = UNOPENED;
  private volatile int threshold;

  /** The count of the host's changes that {@link #threshold} reflects. */
  private volatile int asOf;

  private Log(String api, String name) {
    this.api = api;
    this.name = name;
    nameOnHost = LogPolicy.get().shownName(name);
    new Message(Integer.MAX_VALUE).putText(nameOnHost).requireClean(0, "The name of a logger");
    Integer ruled = LogPolicy.get().floorOf(name);
    floor = ruled == null ? Severity.ALL : ruled;
    floorOfLibraries = ruled == null ? Severity.INFO : ruled;
  }

  /** {@code api} is the name under which the host finds its end of the API. */
  public static Log named(String api, String name) {
    if (!ALL.containsKey(api)) {
      ALL.putIfAbsent(api, new ConcurrentHashMap<>());
    }
    Map<String, Log> byName = Objects.requireNonNull(ALL.get(api));
    Log known = byName.get(name);
    if (known != null) {
      return known;
    }
    Log made = new Log(api, name);
    known = byName.putIfAbsent(name, made);
    return known != null ? known : made;
  }

  /** The name of the nearest class on the stack that is no logging API's. */
  public static String callersClass() {
    return LogPolicy.get().caller().getClassName();
  }

  /** The API's own object for this logger, if it has been {@link #adopt}ed. */
  public @Nullable Object facade() {
    return facade;
  }

  /** Returns the first object that was offered. */
  public synchronized Object adopt(Object offered) {
    if (facade == null) {
      facade = offered;
    }
    return facade;
  }

  /** The least severity that the application's own code can log. */
  public int threshold() {
    if (number == UNOPENED) {
      open();
    }
    if (asOf != HostServices.levelChanges()) {
      refreshAll();
    }
    return Math.max(floor, threshold);
  }

  /** Whether a record of the calling code would be written. */
  public boolean isEnabled(int severity) {
    return isTaken(severity)
        && (severity >= floorOfLibraries
            || LogPolicy.get().isApplications(LogPolicy.get().caller()));
  }

  /** Returns once the host has logged it. */
  public void write(LogEntry entry) {
    if (!isTaken(entry.severity)) {
      return;
    }
    StackTraceElement caller = LogPolicy.get().caller();
    if (entry.severity >= floorOfLibraries || LogPolicy.get().isApplications(caller)) {
      Message request = request(LogRequest.WRITE).putCount(number);
      entry.putInto(request, caller);
      request.requireClean(0, "A log record");
      Cursor unused = ask(request);
    }
  }

  static Message request(int kind) {
    return new Message(Integer.MAX_VALUE).putByte(kind);
  }

  /** The answer is untrusted. It is empty if the host has failed, or is gone. */
  static Cursor ask(Message request) {
    try {
      Delivery answer = HostServices.ask(Signal.LOG, request, LONGEST_ANSWER);
      return (answer.signal == Signal.ANSWER ? answer.message : new Message(0)).cursor();
    } catch (ChannelClosedException hostGone) {
      return new Message(0).cursor();
    }
  }

  private boolean isTaken(int severity) {
    if (severity < floor) {
      return false;
    }
    int least = threshold();
    return severity >= least && least != Severity.OFF;
  }

  private void open() {
    int changes = HostServices.levelChanges();
    Cursor untrusted = ask(request(LogRequest.OPEN).putText(api).putText(nameOnHost));
    boolean answered = untrusted.remaining() == 2 * Integer.BYTES;
    int given = answered ? untrusted.getInt() : UNOPENED;
    update(answered ? untrusted.getInt() : Severity.OFF, changes);
    number = Math.max(UNOPENED, given);
  }

  /** Asks for all at once, or the host could learn which logger a call uses. */
  private static void refreshAll() {
    int changes = HostServices.levelChanges();
    Cursor untrusted = ask(request(LogRequest.THRESHOLDS));
    int end = untrusted.remaining();
    for (Map<String, Log> ofApi : ALL.values()) {
      for (Log log : ofApi.values()) {
        int own = log.number;
        if (own != UNOPENED && own < end / Integer.BYTES) {
          log.update(untrusted.moveTo(own * Integer.BYTES, end).getInt(), changes);
        }
      }
    }
  }

  private synchronized void update(int least, int changes) {
    if (changes - asOf >= 0) {
      threshold = least;
      asOf = changes;
    }
  }
}
