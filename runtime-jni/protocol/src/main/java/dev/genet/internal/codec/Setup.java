package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/** What a container's constructor must be told: its comparator, its bound, its table's size. */
enum Setup {
  NONE,

  /** Iteration order follows the size of the table, so that is inferred from the order. */
  HASHED(int.class) {
    @Override
    void write(Object container, List<?> keys, NodeWriter out) {
      out.data().putCount(tableSizeOf(keys));
    }

    @Override
    @Nullable Object[] read(Node in) {
      return new Object[] {affordableTable(in)};
    }
  },

  /** Its constructor takes a number of elements, and adds a margin. */
  CONCURRENT_HASHED(int.class) {
    @Override
    void write(Object container, List<?> keys, NodeWriter out) throws Exception {
      HASHED.write(container, keys, out);
    }

    @Override
    @Nullable Object[] read(Node in) {
      return new Object[] {affordableTable(in) / 2};
    }
  },

  /** Assumed to have grown from its default size. */
  HASHTABLE(int.class) {
    @Override
    @Nullable Object[] read(Node in) {
      return new Object[] {hashtableSize(in.references() / 2)};
    }
  },

  LINKED_MAP(int.class, float.class, boolean.class) {
    @Override
    void write(Object container, List<?> keys, NodeWriter out) throws Exception {
      out.data().putBoolean(Probes.isInAccessOrder((LinkedHashMap<?, ?>) container));
    }

    @Override
    @Nullable Object[] read(Node in) {
      return new Object[] {DEFAULT_TABLE, 0.75f, in.data.getBoolean()};
    }
  },

  SORTED(Comparator.class) {
    @Override
    void write(Object container, List<?> keys, NodeWriter out) {
      out.reference(comparatorOf(container));
    }

    @Override
    @Nullable Object[] read(Node in) {
      return new Object[] {in.get(0)};
    }
  },

  PRIORITY(int.class, Comparator.class) {
    @Override
    void write(Object container, List<?> keys, NodeWriter out) throws Exception {
      SORTED.write(container, keys, out);
    }

    @Override
    @Nullable Object[] read(Node in) {
      return new Object[] {DEFAULT_TABLE, in.get(0)};
    }
  },

  BOUNDED(int.class) {
    @Override
    void write(Object container, List<?> keys, NodeWriter out) {
      BlockingQueue<?> queue = (BlockingQueue<?>) container;
      out.data().putCount(queue.size() + queue.remainingCapacity());
    }

    @Override
    @Nullable Object[] read(Node in) {
      return new Object[] {in.data.getCount()};
    }
  },

  ENUM_KEYS(Class.class) {
    @Override
    void write(Object container, List<?> keys, NodeWriter out) throws IOException {
      out.data().putCount(out.types().nameOf(Probes.enumOf(container, keys)));
    }

    @Override
    @Nullable Object[] read(Node in) {
      int untrustedNumber = in.data.getCount();
      // An empty container has no element to vouch for the enum, which making it initializes.
      in.types().check(untrustedNumber, in.isUntrusted());
      return new Object[] {in.types().named(untrustedNumber)};
    }
  },

  /** A wrapper: the class of the container inside it, and then that one's setup. */
  WRAPPED(Object.class) {
    @Override
    void write(Object wrapper, List<?> keys, NodeWriter out) throws Exception {
      boolean overMap =
          wrapper instanceof Map || wrapper.getClass().getName().endsWith("$SetFromMap");
      Object inner = Probes.wrappedBy(wrapper, overMap ? Map.class : Set.class);
      if (inner == null || !isWrappable(codecOf(inner, out))) {
        inner = overMap ? new LinkedHashMap<>() : new LinkedHashSet<>();
      }
      Setup setup = ((ContainerCodec) Objects.requireNonNull(codecOf(inner, out))).setup;
      out.data().putCount(out.types().numberOf(inner.getClass()));
      setup.write(inner, keys, out);
      if (setup.references() == 0) {
        out.reference(null);
      }
    }

    @Override
    @Nullable Object[] read(Node in) throws Exception {
      int untrustedNumber = in.data.getCount();
      Codec inner =
          untrustedNumber < JdkCodecs.NUMBERS ? JdkCodecs.numbered(untrustedNumber) : null;
      if (!isWrappable(inner)) {
        throw Refusal.malformed("a wrapper holds no container");
      }
      return new Object[] {Objects.requireNonNull(inner).create(in)};
    }

    private @Nullable Codec codecOf(Object container, NodeWriter out) {
      int number = Jdk.owns(container.getClass()) ? JdkCodecs.numberOf(container.getClass()) : -1;
      return number < 0 ? null : out.types().codec(number);
    }

    /** Only those whose collisions cost no more than {@link Budget} charges for a wrapper. */
    private boolean isWrappable(@Nullable Codec codec) {
      if (!(codec instanceof ContainerCodec) || codec.type.isInterface()) {
        return false;
      }
      Budget.Placement placement = ((ContainerCodec) codec).placement();
      return placement == Budget.Placement.TREE_BUCKETS || placement == Budget.Placement.UNHASHED;
    }
  },

  /** The defaults of a {@code Properties}, as far as its API shows them. */
  DEFAULTS(Properties.class) {
    @Override
    void write(Object container, List<?> keys, NodeWriter out) {
      Properties defaults = (Properties) ((Properties) container).clone();
      defaults.clear();
      for (String name : new TreeSet<>(defaults.stringPropertyNames())) {
        out.data().putText(name).putText(defaults.getProperty(name));
      }
      out.data().putText(null);
    }

    @Override
    @Nullable Object[] read(Node in) {
      Properties defaults = new Properties();
      for (String name; (name = in.data.getOptionalText()) != null; ) {
        defaults.setProperty(name, in.data.getText());
      }
      return new Object[] {defaults.isEmpty() ? null : defaults};
    }
  };

  private static final int DEFAULT_TABLE = 16;

  @SuppressWarnings("ImmutableEnumChecker")
  final Class<?>[] parameters;

  Setup(Class<?>... parameters) {
    this.parameters = parameters;
  }

  void write(Object container, List<?> keys, NodeWriter out) throws Exception {}

  /** Returns the constructor's arguments. */
  @Nullable Object[] read(Node in) throws Exception {
    return new Object[0];
  }

  /** How many references come before the elements. */
  int references() {
    return this == SORTED || this == PRIORITY || this == WRAPPED ? 1 : 0;
  }

  static @Nullable Comparator<?> comparatorOf(Object sorted) {
    if (sorted instanceof SortedMap) {
      return ((SortedMap<?, ?>) sorted).comparator();
    }
    if (sorted instanceof SortedSet) {
      return ((SortedSet<?>) sorted).comparator();
    }
    return sorted instanceof PriorityQueue
        ? ((PriorityQueue<?>) sorted).comparator()
        : ((PriorityBlockingQueue<?>) sorted).comparator();
  }

  static int hashtableSize(int keys) {
    int table = 11;
    while (keys > (int) (table * 0.75f)) {
      table = 2 * table + 1;
    }
    return table;
  }

  private static int affordableTable(Node in) {
    int table = Math.min(in.data.getCount(), largestTable(in.references()));
    return in.budget().tryReserve(table) ? table : 0;
  }

  private static int largestTable(int size) {
    return (int) Math.min(1 << 29, Math.max(1024, 16L * size));
  }

  private static int tableSizeOf(List<?> keys) {
    if (keys.size() <= 1) {
      return DEFAULT_TABLE;
    }
    Ints hashes = new Ints();
    try {
      for (Object key : keys) {
        int hash = Objects.hashCode(key);
        hashes.add(hash ^ (hash >>> 16));
      }
    } catch (RuntimeException | StackOverflowError changedSinceInsertion) {
      // Such as a set that has come to contain itself. It has no order to keep.
      return DEFAULT_TABLE;
    }
    int smallest = 1;
    while (smallest * 0.75 < hashes.size()) {
      smallest *= 2;
    }
    int usual = Math.max(DEFAULT_TABLE, smallest);
    if (!isInBucketOrder(hashes, usual)) {
      for (int table = smallest; table <= largestTable(hashes.size()); table *= 2) {
        if (isInBucketOrder(hashes, table)) {
          return table;
        }
      }
    }
    return usual;
  }

  private static boolean isInBucketOrder(Ints hashes, int table) {
    for (int i = 1; i < hashes.size(); i++) {
      if ((hashes.get(i - 1) & (table - 1)) > (hashes.get(i) & (table - 1))) {
        return false;
      }
    }
    return true;
  }
}
