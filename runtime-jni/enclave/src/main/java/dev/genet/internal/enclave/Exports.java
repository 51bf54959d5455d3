package dev.genet.internal.enclave;

import dev.genet.internal.codec.Handles;
import dev.genet.internal.flow.FlowAdapter;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Shields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The entry objects that the host has handles to. The host numbers those that it constructs, below
 * zero, and the enclave all others.
 */
final class Exports {
  private final Map<Long, Export> byNumber = new ConcurrentHashMap<>();

  /** Some of those, by the low bits of their numbers, to be found without a box. */
  private final @Nullable Export[] recent = new Export[256];

  private final IdentityHashMap<Object, Export> byObject = new IdentityHashMap<>();
  private final Map<Class<?>, Class<?>> shieldOfEntry = new HashMap<>();
  private final List<Construction> constructions = new ArrayList<>();
  private final Imports imports;
  private final AtomicLong totalExported = new AtomicLong();
  private final AtomicLong lastNumber = new AtomicLong();

  private static final class Export {
    final long number;

    /** Null once it is released. */
    volatile @Nullable Object object;

    long timesSent;

    Export(long number, Object object) {
      this.number = number;
      this.object = object;
    }
  }

  /** The handles of one message, which are taken back if the message is not sent after all. */
  final class Batch implements Handles {
    private final List<Long> sent = new ArrayList<>();
    private final List<HostObject> returned = new ArrayList<>();

    @Override
    public long numberOf(Object entryObject) {
      for (Map.Entry<Class<?>, Class<?>> pair : shieldOfEntry.entrySet()) {
        if (pair.getKey().isInstance(entryObject) && !pair.getValue().isInstance(entryObject)) {
          throw new Refusal(
              "a "
                  + pair.getKey().getName()
                  + " lacks its shield. Make a "
                  + pair.getValue().getName()
                  + " there [GEN611]");
        }
      }
      long number = export(entryObject);
      sent.add(number);
      return number;
    }

    @Override
    public Object objectOf(long untrustedNumber, Class<?> entryClass) {
      return Exports.this.objectOf(untrustedNumber, entryClass);
    }

    @Override
    public long numberOfCallback(Object stub, int kind, int rule) {
      HostObject tie = ((Tied) stub).genet$host();
      returned.add(tie);
      imports.countReturn(tie, 1);
      return tie.number;
    }

    @Override
    public Object callbackOf(long untrustedNumber, int stub, int rule)
        throws ReflectiveOperationException {
      return imports.stubOf(untrustedNumber, stub, rule);
    }

    boolean isEmpty() {
      return sent.isEmpty() && returned.isEmpty();
    }

    Message announcement() {
      Message numbers = new Message(Integer.MAX_VALUE);
      for (long number : sent) {
        numbers.putLong(number);
      }
      for (HostObject tie : returned) {
        numbers.putLong(tie.number | Callbacks.RETURNED);
      }
      return numbers;
    }

    void cancel() {
      for (long number : sent) {
        release(number, 1);
      }
      for (HostObject tie : returned) {
        imports.countReturn(tie, -1);
      }
    }
  }

  Exports(Shields shields, Imports imports) throws ClassNotFoundException {
    this.imports = imports;
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    for (Map.Entry<String, String> pair : shields.byEntry.entrySet()) {
      shieldOfEntry.put(
          Class.forName(pair.getKey(), false, loader),
          Class.forName(pair.getValue(), false, loader));
    }
  }

  synchronized void begin(Construction construction) {
    boolean taken = byNumber.containsKey(construction.number);
    for (Construction other : constructions) {
      taken |= other.number == construction.number;
    }
    if (taken) {
      throw Refusal.malformed("the number of a new object is taken");
    }
    constructions.add(construction);
  }

  /** Gives the new object its number, which it keeps until that is released once more. */
  synchronized void hold(Construction construction, Object made) {
    if (construction.claimant != null && construction.claimant != made) {
      throw new Refusal(
          "its constructor passed another new "
              + construction.type.getName()
              + " to the host, which took that for the new object itself. Make such objects in a static method [GEN614]");
    }
    construction.claimant = made;
    Export export = byNumber.get(construction.number);
    (export != null ? export : enter(construction.number, made)).timesSent++;
  }

  /** Allocates nothing. */
  synchronized void end(Construction construction) {
    constructions.remove(construction);
  }

  Object objectOf(long untrustedNumber, Class<?> entryClass) {
    int slot = (int) untrustedNumber & (recent.length - 1);
    Export export = recent[slot];
    Object object = export != null && export.number == untrustedNumber ? export.object : null;
    if (object == null) {
      export = byNumber.get(untrustedNumber);
      object = export == null ? null : export.object;
      recent[slot] = export;
    }
    if (object == null || !entryClass.isInstance(object)) {
      throw Refusal.malformed("a handle stands for no " + entryClass.getName());
    }
    return object;
  }

  /** What the host's handle to an object holds, if it has one. */
  synchronized @Nullable Object exportOf(@Nullable Object object) {
    Export export = byObject.get(object);
    return export == null ? null : export.object;
  }

  /** A flow keeps its first adapter for as long as the host has a handle. */
  private static @Nullable Object identityOf(@Nullable Object exported) {
    return exported instanceof FlowAdapter ? ((FlowAdapter) exported).flow : exported;
  }

  Batch newBatch() {
    return new Batch();
  }

  long totalExported() {
    return totalExported.get();
  }

  synchronized void release(long untrustedNumber, long untrustedTimes) {
    Export export = byNumber.get(untrustedNumber);
    if (export != null) {
      export.timesSent -= untrustedTimes;
      if (export.timesSent <= 0) {
        byNumber.remove(untrustedNumber);
        byObject.remove(identityOf(export.object), export);
        export.object = null;
      }
    }
  }

  private synchronized long export(Object entryObject) {
    Export export = byObject.get(identityOf(entryObject));
    if (export == null) {
      Construction construction = constructionOf(entryObject);
      export =
          enter(
              construction != null ? construction.number : lastNumber.incrementAndGet(),
              entryObject);
    }
    export.timesSent++;
    return export.number;
  }

  private Export enter(long number, Object entryObject) {
    Export export = new Export(number, entryObject);
    byNumber.put(number, export);
    byObject.put(identityOf(entryObject), export);
    totalExported.incrementAndGet();
    return export;
  }

  /**
   * No code can hold an object before its constructor does, so this goes by the class: the thread's
   * innermost construction, or for one of the application's own threads the only one.
   */
  private @Nullable Construction constructionOf(Object entryObject) {
    Thread current = Thread.currentThread();
    Construction found = null;
    int candidates = 0;
    for (Construction each : constructions) {
      if (each.claimant == entryObject) {
        return each;
      } else if (each.claimant == null
          && each.type == entryObject.getClass()
          && (each.thread == current || !(current instanceof LaneThread))) {
        found = each;
        candidates++;
      }
    }
    if (found == null || (found.thread != current && candidates > 1)) {
      return null;
    }
    found.claimant = entryObject;
    return found;
  }
}
