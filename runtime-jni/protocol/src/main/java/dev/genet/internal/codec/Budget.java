package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory and the work that a short message can ask of the enclave. Both allowances grow
 * with the bytes that really arrived. The host trusts its enclave, and has no bounds.
 */
final class Budget {
  private static final long FREE_BYTES = 32 << 20;
  private static final long BYTES_PER_BYTE = 16;
  private static final long FREE_STEPS = 150_000_000;
  private static final long STEPS_PER_BYTE = 64;

  private static final int FEW_KEYS = 8;
  private static final int STEPS_PER_MENDED = 16;

  /** How a container places keys, which decides what colliding ones cost. */
  enum Placement {
    /** In buckets that become trees, which only equal hashes of incomparable keys defeat. */
    TREE_BUCKETS,
    CHAINS_BY_REMAINDER,
    WEAK_CHAINS,
    LINEAR_PROBING,
    ONE_LIST,
    /** By comparing or by identity. */
    UNHASHED
  }

  private final Graph graph;
  private final boolean bounded;
  private long bytesLeft;
  private long stepsLeft;

  /** What hashing or comparing each finished node costs, up to {@code Integer.MAX_VALUE}. */
  private int[] weights = Ints.NONE;

  Budget(Graph graph, long messageBytes, boolean bounded) {
    this.graph = graph;
    this.bounded = bounded;
    bytesLeft = FREE_BYTES + BYTES_PER_BYTE * messageBytes;
    stepsLeft = FREE_STEPS + STEPS_PER_BYTE * messageBytes;
  }

  /** Whether there is room for a table of this many references, which is then taken. */
  boolean tryReserve(int slots) {
    long bytes = (long) slots * Integer.BYTES;
    if (bounded && bytes > bytesLeft) {
      return false;
    }
    bytesLeft -= bytes;
    return true;
  }

  /** Pays for checking an object again, because another path with other rules leads to it. */
  void chargeRevisit(int slots, int references) {
    stepsLeft -= references;
    if (!tryReserve(slots) || stepsLeft < 0) {
      throw new Refusal(
          "too many of its objects lie on several paths each. Pass it in parts [GEN624]");
    }
  }

  /** Pays for objects that are looked at to mend a copy. */
  void chargeMending(int objects) {
    if (bounded) {
      spend((long) STEPS_PER_MENDED * objects);
    }
  }

  void chargeStep() {
    if (bounded) {
      spend(1);
    }
  }

  /** Pays for inserting the references of a node from {@code first} on, {@code stride} apart. */
  void chargeKeys(Node in, int first, int stride, Placement placement) {
    if (!bounded || in.references() <= first || placement == Placement.UNHASHED) {
      return;
    }
    int count = (in.references() - first + stride - 1) / stride;
    long weight = 0;
    for (int i = first; i < in.references(); i += stride) {
      weight += weightOf(in.target(i));
    }
    spend(weight);
    if (count > FEW_KEYS) {
      List<@Nullable Object> keys = new ArrayList<>(count);
      for (int i = first; i < in.references(); i += stride) {
        keys.add(in.get(i));
      }
      long stepsPerComparison = 1 + weight / count;
      spend(stepsPerComparison * comparisons(keys, placement, stepsLeft / stepsPerComparison));
    }
  }

  /**
   * Pays for placing the keys of one of the enclave's own sets or maps, which an answer changes.
   */
  void chargeKeysOf(int number) {
    Codec codec = graph.codec(number);
    Node in = graph.node(number);
    if (codec instanceof ObjectCodec) {
      in.dropLast(((ObjectCodec) codec).referenceCount());
      codec = ((ObjectCodec) codec).base;
    }
    if (codec instanceof ContainerCodec) {
      ContainerCodec container = (ContainerCodec) codec;
      chargeKeys(
          in,
          container.setup.references(),
          codec instanceof MapCodec ? 2 : 1,
          container.placement());
    }
  }

  /** A walk that adds up shared parts as often as {@code hashCode} would visit them. */
  private int weightOf(int start) {
    if (start < 0) {
      return 1;
    }
    if (graph.edgeCount(start) == 0) {
      return ownWeight(start);
    }
    if (weights.length == 0) {
      weights = new int[graph.size()];
    }
    Ints path = new Ints();
    path.add(start);
    while (path.size() > 0) {
      int entry = path.removeLast();
      if (entry < 0) {
        long sum = ownWeight(~entry);
        for (int i = hashedParts(~entry) - 1; i >= 0; i--) {
          int part = graph.edge(~entry, i);
          sum += part < 0 ? 1 : weights[part];
        }
        weights[~entry] = (int) Math.min(Integer.MAX_VALUE, sum);
      } else if (weights[entry] == 0) {
        weights[entry] = 1;
        path.add(~entry);
        for (int i = hashedParts(entry) - 1; i >= 0; i--) {
          if (graph.edge(entry, i) >= 0) {
            path.add(graph.edge(entry, i));
          }
        }
      }
    }
    return weights[start];
  }

  private int hashedParts(int number) {
    return graph.codec(number).hashesItsParts() ? graph.edgeCount(number) : 0;
  }

  private int ownWeight(int number) {
    Object value = graph.objects[number];
    if (graph.edgeCount(number) == 1 && value instanceof List && Jdk.owns(value.getClass())) {
      // One reference may stand for any number of copies.
      return 1 + ((List<?>) value).size() / 2;
    }
    return value instanceof String || graph.codec(number) instanceof ValueCodec
        ? 1 + graph.dataLength(number) / 16
        : 1;
  }

  /** Stops counting once past {@code most}. */
  private static long comparisons(List<@Nullable Object> keys, Placement placement, long most) {
    int count = keys.size();
    if (placement == Placement.ONE_LIST) {
      return Math.min(most + 1, (long) count * count / 2);
    }
    if (placement == Placement.TREE_BUCKETS && areComparableValues(keys)) {
      return 0;
    }
    int[] places = new int[count];
    int next = 0;
    for (Object key : keys) {
      places[next++] = placeOf(Objects.hashCode(key), placement, count);
    }
    long total = 0;
    if (placement == Placement.LINEAR_PROBING) {
      BitSet taken = new BitSet();
      for (int i = 0; i < count && total <= most; i++) {
        int free = taken.nextClearBit(places[i]);
        taken.set(free);
        total += free - places[i];
      }
      return total;
    }
    Arrays.sort(places);
    for (int i = 1, run = 0; i < count && total <= most; i++) {
      run = places[i] == places[i - 1] ? run + 1 : 0;
      total += run;
    }
    return total;
  }

  private static int placeOf(int hash, Placement placement, int count) {
    switch (placement) {
      case CHAINS_BY_REMAINDER:
        return (hash & Integer.MAX_VALUE) % Setup.hashtableSize(count);
      case WEAK_CHAINS:
        int mixed = hash ^ (hash >>> 20) ^ (hash >>> 12);
        // Its table grows as it fills, so a smaller one than the last counts too.
        return (mixed ^ (mixed >>> 7) ^ (mixed >>> 4)) & (Integer.highestOneBit(count) - 1);
      case LINEAR_PROBING:
        return Math.floorMod(hash, 2 * count);
      default:
        return hash;
    }
  }

  private static boolean areComparableValues(List<@Nullable Object> keys) {
    Object first = keys.get(0);
    if (!(first instanceof String || first instanceof Long || first instanceof Integer)) {
      return false;
    }
    for (Object key : keys) {
      if (!first.getClass().isInstance(key)) {
        return false;
      }
    }
    return true;
  }

  private void spend(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw new Refusal(
          "filling a set or map would take too long, as when keys collide or nest deeply. Pass the keys in a list [GEN624]");
    }
  }
}
