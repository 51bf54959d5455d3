package dev.genet.internal.host;

import dev.genet.internal.codec.Remedy;
import dev.genet.internal.codec.SharedStatics;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The shared static fields that one call carries, and the values that it took from them. */
final class StaticsOfCall {
  private final SharedStatics fields;
  private final int method;

  /** For each field, what stands for it in turns, or null if this call does not carry it. */
  private final @Nullable String[] keys;

  private final @Nullable Object[] sent;

  /** For each field, the last that any call made, and the last before this one's snapshot. */
  private final AtomicReferenceArray<@Nullable Assignment> assignments;

  private final @Nullable Assignment[] earlier;

  /** A value that the enclave gave a field, and which its other calls therefore see. */
  static final class Assignment {
    final @Nullable Object value;

    Assignment(@Nullable Object value) {
      this.value = value;
    }
  }

  StaticsOfCall(Linkage linkage, int method) {
    this.method = method;
    fields = linkage.statics;
    keys = new String[fields.count()];
    sent = new Object[keys.length];
    assignments = linkage.assignments;
    earlier = new Assignment[keys.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = fields.effectsOn(i, method) == 0 ? null : linkage.sharedStatics[i];
    }
  }

  /** The enclave keeps its value of this field. */
  void leaveOut(Object key) {
    keys[Arrays.asList(keys).indexOf(key)] = null;
  }

  List<Object> keys() {
    return keysWith(-1, true);
  }

  /** Of the fields on which the method has, or does not have, any of these effects. */
  List<Object> keysWith(int effects, boolean wanted) {
    List<Object> chosen = new ArrayList<>();
    for (int i = 0; i < keys.length; i++) {
      String key = keys[i];
      if (key != null && has(i, effects) == wanted) {
        chosen.add(key);
      }
    }
    return chosen;
  }

  /** The classes of the fields that the callee uses under a lock, which is most often theirs. */
  List<Object> monitors() {
    List<Object> monitors = new ArrayList<>();
    for (int i = 0; i < keys.length; i++) {
      if (keys[i] != null && has(i, Effect.UNDER_LOCK.bit())) {
        monitors.add(fields.field(i).getDeclaringClass());
      }
    }
    return monitors;
  }

  /** Writes the stamps, and puts the values into the last roots. */
  void read(@Nullable Object[] roots, Message head, long stamp) {
    for (int i = 0; i < keys.length; i++) {
      if (fields.effectsOn(i, method) != 0) {
        head.putLong(keys[i] == null ? 0 : stamp);
      }
      sent[i] = keys[i] == null ? null : fields.get(i);
      roots[roots.length - keys.length + i] = sent[i];
      earlier[i] = assignments.get(i);
    }
  }

  /** A field with any of these effects that the host has assigned since, unknown to the enclave. */
  @Nullable String changed(int effects) {
    for (int i = 0; i < keys.length; i++) {
      if (keys[i] != null && has(i, effects) && !isAsSent(i) && !isFromEnclave(i)) {
        return keys[i];
      }
    }
    return null;
  }

  /** Whether a reply assigns any field, or any that other threads may rely on at any moment. */
  boolean areAssignedBy(@Nullable Object[] reply, boolean onlyThreadSafe) {
    for (int i = 0; i < keys.length; i++) {
      if (isAssigned(i, reply) && (!onlyThreadSafe || isThreadSafe(i))) {
        return true;
      }
    }
    return false;
  }

  /** With {@code whole}, no thread-safe field that the callee read may have changed. */
  void check(@Nullable Object[] reply, boolean whole) {
    for (int i = 0; i < keys.length; i++) {
      String key = keys[i];
      if (key == null || isAsSent(i)) {
        continue;
      }
      if (isAssigned(i, reply)) {
        throw new Refusal(new Remedy(key).ofBothChanging());
      } else if (whole && isThreadSafe(i) && has(i, Effect.READS.bit())) {
        throw new Refusal(new Remedy(key).ofSkew());
      }
    }
  }

  /** A volatile field may tell other threads that the plain ones are ready. */
  void assign(@Nullable Object[] reply) {
    for (boolean volatiles : new boolean[] {false, true}) {
      for (int i = 0; i < keys.length; i++) {
        if (isAssigned(i, reply) && is(i, Modifier.VOLATILE) == volatiles) {
          assignments.set(i, new Assignment(reply[2 + 2 * i]));
          fields.set(i, reply[2 + 2 * i]);
        }
      }
    }
  }

  void takeBack(@Nullable Object[] reply) {
    for (int i = 0; i < keys.length; i++) {
      if (isAssigned(i, reply) && fields.isSame(i, fields.get(i), reply[2 + 2 * i])) {
        fields.set(i, sent[i]);
      }
    }
  }

  /** The enclave can assign no field for which this call has no turn. */
  private boolean isAssigned(int index, @Nullable Object[] reply) {
    return keys[index] != null
        && 2 + 2 * index < reply.length
        && Boolean.TRUE.equals(reply[1 + 2 * index])
        && has(index, Effect.WRITES.bit())
        && !is(index, Modifier.FINAL);
  }

  private boolean isAsSent(int index) {
    return fields.isSame(index, sent[index], fields.get(index));
  }

  private boolean isFromEnclave(int index) {
    Assignment last = assignments.get(index);
    return last != null
        && last != earlier[index]
        && fields.isSame(index, last.value, fields.get(index));
  }

  private boolean isThreadSafe(int index) {
    return is(index, Modifier.VOLATILE) || has(index, Effect.UNDER_LOCK.bit());
  }

  private boolean is(int index, int modifier) {
    return (fields.field(index).getModifiers() & modifier) != 0;
  }

  private boolean has(int index, int anyOfEffects) {
    return (fields.effectsOn(index, method) & anyOfEffects) != 0;
  }
}
