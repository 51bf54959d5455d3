package dev.genet.internal.codec;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The static fields whose values cross with the calls that use them. They are a call's last roots.
 * Its head has a stamp for each that the method uses: 0 if the enclave is to keep its value, and
 * otherwise a number that grows from call to call. A reply has, for each field, whether the callee
 * assigned it and then its value.
 */
public final class SharedStatics {
  private static final long[] NO_STAMPS = {};

  /** Takes the place of a request's root whose field the reply does not report. */
  private static final Object UNREPORTED = new Object();

  private final Boundary boundary;
  private final List<String> names;
  private final @Nullable ClassLoader loader;
  private final AtomicReferenceArray<@Nullable Field> fields;

  /**
   * In the enclave, under this monitor: each field's latest stamp, and the value the host knows.
   */
  private final long[] latest;

  private final @Nullable Object[] agreed;

  public SharedStatics(Boundary boundary, @Nullable ClassLoader loader) {
    this.boundary = boundary;
    this.names = boundary.sharedStatics;
    this.loader = loader;
    fields = new AtomicReferenceArray<>(names.size());
    latest = new long[names.size()];
    agreed = new Object[names.size()];
  }

  public int count() {
    return names.size();
  }

  /** The bits of a method's {@link Effect}s on a field. */
  public int effectsOn(int index, int method) {
    byte[] effects = boundary.effects[method];
    return effects[effects.length - count() + index];
  }

  public boolean areUsedBy(int method) {
    for (int i = 0; i < count(); i++) {
      if (effectsOn(i, method) != 0) {
        return true;
      }
    }
    return false;
  }

  /** In the enclave: reads the head of a call. */
  public long[] readStamps(int method, Cursor head) {
    long[] untrustedStamps = names.isEmpty() ? NO_STAMPS : new long[count()];
    for (int i = 0; i < count(); i++) {
      untrustedStamps[i] = effectsOn(i, method) == 0 ? 0 : head.getLong();
    }
    return untrustedStamps;
  }

  /**
   * In the enclave: sets the fields from the last roots of a call, or else none. A call that a
   * later one has overtaken leaves that one's values.
   */
  public void setFrom(@Nullable Object[] roots, int method, long[] untrustedStamps) {
    if (names.isEmpty()) {
      return;
    }
    int first = roots.length - count();
    for (int i = 0; i < count(); i++) {
      if (untrustedStamps[i] > 0) {
        requireFit(i, roots[first + i]);
        // The class's initializer runs here, and not under the lock.
        Object unused = get(i);
      }
    }
    synchronized (this) {
      for (int i = 0; i < count(); i++) {
        if (latest[i] > 0 && untrustedStamps[i] > latest[i]) {
          requireAgreed(i);
        }
      }
      for (int i = 0; i < count(); i++) {
        if (untrustedStamps[i] > latest[i]) {
          set(i, roots[first + i]);
          agreed[i] = roots[first + i];
          latest[i] = untrustedStamps[i];
        }
        if (untrustedStamps[i] <= 0 || (effectsOn(i, method) & Effect.WRITES.bit()) == 0) {
          roots[first + i] = UNREPORTED;
        }
      }
    }
  }

  /** In the enclave: the roots of the reply to a call, whose own {@link #setFrom} has seen. */
  public @Nullable Object[] replyWith(@Nullable Object outcome, @Nullable Object[] requestRoots) {
    @Nullable Object[] roots = new Object[1 + 2 * count()];
    roots[0] = outcome;
    for (int i = 0; i < count(); i++) {
      Object before = requestRoots[requestRoots.length - count() + i];
      if (before != UNREPORTED) {
        Object now = get(i);
        boolean assigned = !isSame(i, before, now);
        roots[1 + 2 * i] = assigned;
        // A secret is refused even if it equals what it overwrote.
        roots[2 + 2 * i] = assigned || Secrecy.labelOf(now) != 0 ? now : null;
        synchronized (this) {
          agreed[i] = now;
        }
      }
    }
    return roots;
  }

  /** What a root of a reply is called. */
  public String nameOfRoot(int index, String outcome) {
    return index == 0 ? outcome : names.get((index - 1) / 2);
  }

  public boolean isSame(int index, @Nullable Object one, @Nullable Object other) {
    return field(index).getType().isPrimitive() ? Objects.equals(one, other) : one == other;
  }

  public @Nullable Object get(int index) {
    try {
      return field(index).get(null);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The enclave's copy of a final field is not final. */
  public void set(int index, @Nullable Object value) {
    try {
      field(index).set(null, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public Field field(int index) {
    Field field = fields.get(index);
    if (field == null) {
      field = find(names.get(index));
      fields.set(index, field);
    }
    return field;
  }

  private void requireFit(int index, @Nullable Object untrustedValue) {
    Class<?> type = field(index).getType();
    Class<?> boxed = type.isPrimitive() ? Objects.requireNonNull(Primitive.of(type)).box : type;
    if (untrustedValue == null ? type.isPrimitive() : !boxed.isInstance(untrustedValue)) {
      throw Refusal.malformed(names.get(index) + " has a value of the wrong class");
    }
  }

  /** No reply has carried such an assignment. The next call gets the host's value again. */
  private void requireAgreed(int index) {
    Object now = get(index);
    // Whether a secret is the same is a secret too.
    if ((Secrecy.labelOf(now) | Secrecy.labelOf(agreed[index])) == 0
        && !isSame(index, agreed[index], now)) {
      agreed[index] = now;
      throw new Refusal(
          "the enclave assigned "
              + names.get(index)
              + " outside the calls that carry it, as in a thread of its own, and this call would"
              + " overwrite that. Change the source: move the field into an entry class, and use it"
              + " through methods [GEN668]");
    }
  }

  private Field find(String name) {
    int hash = name.indexOf('#');
    try {
      Field field =
          Class.forName(name.substring(0, hash), false, loader)
              .getDeclaredField(name.substring(hash + 1));
      field.setAccessible(true);
      return field;
    } catch (ReflectiveOperationException e) {
      throw new Refusal(
          "the shared static " + name + " is gone. Run genet partition again [GEN628]", e);
    }
  }
}
