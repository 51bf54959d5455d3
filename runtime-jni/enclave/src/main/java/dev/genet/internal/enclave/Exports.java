package dev.genet.internal.enclave;

import dev.genet.internal.codec.Handles;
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

/** The entry objects that the host has handles to. A number is never used twice. */
final class Exports {
  private final Map<Long, Export> byNumber = new ConcurrentHashMap<>();

  /** Some of those, by the low bits of their numbers, to be found without a box. */
  private final @Nullable Export[] recent = new Export[256];

  private final IdentityHashMap<Object, Export> byObject = new IdentityHashMap<>();
  private final Map<Class<?>, Class<?>> shieldOfEntry = new HashMap<>();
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

    boolean isEmpty() {
      return sent.isEmpty();
    }

    Message announcement() {
      Message numbers = new Message(Integer.MAX_VALUE);
      sent.forEach(numbers::putLong);
      return numbers;
    }

    void cancel() {
      sent.forEach(number -> release(number, 1));
    }
  }

  Exports(Shields shields) throws ClassNotFoundException {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    for (Map.Entry<String, String> pair : shields.byEntry.entrySet()) {
      shieldOfEntry.put(
          Class.forName(pair.getKey(), false, loader),
          Class.forName(pair.getValue(), false, loader));
    }
  }

  /** Gives an object a number, which it keeps until that is released once more. */
  long hold(Object entryObject) {
    return export(entryObject);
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

  Batch newBatch() {
    return new Batch();
  }

  long totalExported() {
    return lastNumber.get();
  }

  synchronized void release(long untrustedNumber, long untrustedTimes) {
    Export export = byNumber.get(untrustedNumber);
    if (export != null) {
      export.timesSent -= untrustedTimes;
      if (export.timesSent <= 0) {
        byNumber.remove(untrustedNumber);
        byObject.remove(export.object);
        export.object = null;
      }
    }
  }

  private synchronized long export(Object entryObject) {
    Export export = byObject.get(entryObject);
    if (export == null) {
      export = new Export(lastNumber.incrementAndGet(), entryObject);
      byNumber.put(export.number, export);
      byObject.put(entryObject, export);
    }
    export.timesSent++;
    return export.number;
  }
}
