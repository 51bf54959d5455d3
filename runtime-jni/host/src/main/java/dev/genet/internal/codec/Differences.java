package dev.genet.internal.codec;

import dev.genet.internal.wire.Traits;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * On the host: where two states of one object differ. Each field and each element is a slot of its
 * own. A change to a container's structure, or to any other value of the JDK, takes all its slots.
 * A cache takes none.
 */
final class Differences {
  private final State before;
  private final State after;
  private final BitSet slots = new BitSet(0);

  /** What the fields take of the slots, of the data's start, and of the parts' end. */
  private int fieldSlots;

  private int fieldBytes;
  private int fieldParts;

  private Differences(State before, State after) {
    this.before = before;
    this.after = after;
  }

  static BitSet between(Types types, Codec codec, Object object, State before, State after) {
    Differences found = new Differences(before, after);
    if (found.areEqual()) {
      return found.slots;
    }
    if (!(codec instanceof ObjectCodec)) {
      found.compareJdkPart(codec, object);
    } else if (!types.traitsOf(codec.type).has(Traits.IMMUTABLE)) {
      found.compareFields(types.rolesOf(codec.type));
      found.compareJdkPart(((ObjectCodec) codec).base, object);
    }
    return found.slots;
  }

  private boolean areEqual() {
    return Arrays.equals(before.data, after.data)
        && ContainerCodec.areSame(before.parts, after.parts);
  }

  private void compareFields(FieldRoles roles) {
    for (Field field : roles.fields) {
      fieldParts += field.getType().isPrimitive() ? 0 : 1;
    }
    int fromEnd = fieldParts;
    for (Field field : roles.fields) {
      Primitive kind = field.getType().isPrimitive() ? Primitive.of(field.getType()) : null;
      boolean same;
      if (kind == null) {
        same = partOf(before, fromEnd) == partOf(after, fromEnd);
        fromEnd--;
      } else {
        same =
            ByteBuffer.wrap(before.data, fieldBytes, kind.bytes)
                .equals(ByteBuffer.wrap(after.data, fieldBytes, kind.bytes));
        fieldBytes += kind.bytes;
      }
      slots.set(fieldSlots++, !same && roles.state.contains(field));
    }
  }

  private void compareJdkPart(Codec codec, Object object) {
    List<@Nullable Object> was = before.parts.subList(0, before.parts.size() - fieldParts);
    List<@Nullable Object> is = after.parts.subList(0, after.parts.size() - fieldParts);
    boolean alike;
    if (was.size() != is.size()) {
      alike = false;
    } else if (!(codec instanceof ContainerCodec)) {
      // A container's data only say how to make it.
      alike = restOf(before).equals(restOf(after)) && haveSameOrder(was, is, 0, 1);
    } else if (object instanceof Map) {
      alike = compareValues((MapCodec) codec, object, was, is);
    } else if (object instanceof List && Jdk.owns(object.getClass())) {
      for (int i = 0; i < was.size(); i++) {
        slots.set(i, was.get(i) != is.get(i));
      }
      alike = true;
    } else {
      alike =
          haveSameOrder(was, is, 0, 1)
              || (object instanceof Set
                  && !ContainerCodec.keepsGivenOrder(object)
                  && Identities.setOf(was).equals(Identities.setOf(is)));
    }
    if (!alike) {
      slots.set(fieldSlots, fieldSlots + was.size() + 1);
    }
  }

  /** Returns whether the keys are the same. */
  private boolean compareValues(
      MapCodec codec, Object map, List<@Nullable Object> was, List<@Nullable Object> is) {
    int first = codec.setup.references();
    if ((ContainerCodec.keepsGivenOrder(map) || codec.setup == Setup.WRAPPED)
        && !haveSameOrder(was, is, first, 2)) {
      return false;
    }
    IdentityHashMap<@Nullable Object, @Nullable Object> values = new IdentityHashMap<>();
    for (int i = first; i < is.size(); i += 2) {
      values.put(is.get(i), is.get(i + 1));
    }
    for (int i = first; i < was.size(); i += 2) {
      if (!values.containsKey(was.get(i))) {
        return false;
      }
      slots.set(fieldSlots + i, values.get(was.get(i)) != was.get(i + 1));
    }
    return true;
  }

  private ByteBuffer restOf(State state) {
    return ByteBuffer.wrap(state.data, fieldBytes, state.data.length - fieldBytes);
  }

  private static @Nullable Object partOf(State state, int fromEnd) {
    return state.parts.get(state.parts.size() - fromEnd);
  }

  private static boolean haveSameOrder(
      List<@Nullable Object> was, List<@Nullable Object> is, int first, int step) {
    for (int i = first; i < was.size(); i += step) {
      if (!State.standsFor(was.get(i), is.get(i))) {
        return false;
      }
    }
    return true;
  }
}
