package dev.genet.internal.host;

import dev.genet.internal.codec.Jdk;
import dev.genet.internal.wire.Refusal;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The host's objects for which the enclave has stubs. Each is held until the enclave has released
 * its number as often as it was sent, and the host has seen each time that it came back.
 */
final class CallbackTable {
  private final Map<Long, Export> byNumber = new ConcurrentHashMap<>();
  private final IdentityHashMap<Object, List<Export>> byObject = new IdentityHashMap<>();
  private long lastNumber;
  private volatile long released;

  private static final ClassValue<Boolean> IS_SINGLETON_OF_JDK =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Jdk.owns(type)
              && type.getSuperclass() == Object.class
              && Arrays.stream(type.getDeclaredFields())
                  .allMatch(field -> Modifier.isStatic(field.getModifiers()));
        }
      };

  /** An object, and the stub that it has. */
  static final class Export {
    final long number;
    final Object object;
    final int stub;

    /** For a flow, once it has been called. */
    @Nullable Object adapter;

    private final int rule;
    private long unreleased;
    private long returnsDue;

    private Export(long number, Object object, int stub, int rule) {
      this.number = number;
      this.object = object;
      this.stub = stub;
      this.rule = rule;
    }
  }

  /** Counts that it is sent once more. */
  synchronized long send(Object object, int stub, int rule) {
    // The likes of Function.identity() serve all types, and no answer could fit all their rules.
    int ownRule = IS_SINGLETON_OF_JDK.get(object.getClass()) ? rule : -1;
    List<Export> exports = byObject.computeIfAbsent(object, first -> new ArrayList<>(1));
    for (Export export : exports) {
      if (export.stub == stub && export.rule == ownRule) {
        export.unreleased++;
        return export.number;
      }
    }
    Export export = new Export(++lastNumber, object, stub, ownRule);
    byNumber.put(export.number, export);
    exports.add(export);
    export.unreleased++;
    return export.number;
  }

  Export get(long untrustedNumber) {
    Export export = byNumber.get(untrustedNumber);
    if (export == null) {
      throw Refusal.malformed("a handle stands for no object of the host");
    }
    return export;
  }

  /**
   * @param received how often the enclave says that it got the number
   * @param returned how often it says that it sent that back, or -1 when that has arrived once
   */
  synchronized void release(long untrustedNumber, long received, long returned) {
    Export export = byNumber.get(untrustedNumber);
    if (export == null) {
      return;
    }
    export.unreleased -= received;
    export.returnsDue += returned;
    if (export.unreleased <= 0 && export.returnsDue <= 0) {
      byNumber.remove(untrustedNumber);
      List<Export> exports = Objects.requireNonNull(byObject.get(export.object));
      exports.remove(export);
      if (exports.isEmpty()) {
        byObject.remove(export.object);
      }
      released = released + 1;
    }
  }

  boolean isEmpty() {
    return byNumber.isEmpty();
  }

  long totalReleased() {
    return released;
  }

  /** The enclave has ended. */
  synchronized void clear() {
    byNumber.clear();
    byObject.clear();
  }
}
