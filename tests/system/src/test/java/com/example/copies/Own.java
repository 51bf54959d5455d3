package com.example.copies;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** An application's own tables, and its keys that keep their hashes. */
final class Own {
  enum Planet {
    MERCURY,
    VENUS,
    EARTH,
    MARS,
    JUPITER,
    SATURN,
    URANUS,
    NEPTUNE
  }

  private Own() {}

  /** A map with no more than it must have: no way to remove, and no serial form. */
  static final class Chains<K, V> extends AbstractMap<K, V> {
    private final List<List<Map.Entry<K, V>>> buckets = new ArrayList<>();
    private int size;
    int puts;

    Chains() {
      for (int i = 0; i < 31; i++) {
        buckets.add(new ArrayList<>());
      }
    }

    private List<Map.Entry<K, V>> bucketOf(Object key) {
      return buckets.get(Math.floorMod(key.hashCode(), buckets.size()));
    }

    @Override
    public V put(K key, V value) {
      puts++;
      for (Map.Entry<K, V> entry : bucketOf(key)) {
        if (entry.getKey().equals(key)) {
          return entry.setValue(value);
        }
      }
      bucketOf(key).add(new SimpleEntry<>(key, value));
      size++;
      return null;
    }

    @Override
    public V get(Object key) {
      for (Map.Entry<K, V> entry : bucketOf(key)) {
        if (entry.getKey().equals(key)) {
          return entry.getValue();
        }
      }
      return null;
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public Set<Map.Entry<K, V>> entrySet() {
      Set<Map.Entry<K, V>> all = new LinkedHashSet<>();
      for (List<Map.Entry<K, V>> bucket : buckets) {
        all.addAll(bucket);
      }
      return all;
    }
  }

  /** A table that has none of the JDK's interfaces. */
  static class Slots {
    transient Object[] keys = new Object[64];
    transient Object[] values = new Object[64];

    private int slotOf(Object key) {
      int slot = key.hashCode() & 63;
      while (keys[slot] != null && !keys[slot].equals(key)) {
        slot = (slot + 1) & 63;
      }
      return slot;
    }

    void put(Object key, Object value) {
      int slot = slotOf(key);
      keys[slot] = key;
      values[slot] = value;
    }

    Object get(Object key) {
      return values[slotOf(key)];
    }
  }

  /** A map that cannot be listed. */
  static final class Unlisted extends AbstractMap<Object, Object> {
    final Slots slots = new Slots();

    @Override
    public Object get(Object key) {
      return slots.get(key);
    }

    @Override
    public Set<Map.Entry<Object, Object>> entrySet() {
      throw new UnsupportedOperationException();
    }
  }

  static final class SerialSlots extends Slots implements Serializable {
    private void writeObject(ObjectOutputStream out) throws IOException {
      for (int slot = 0; slot < keys.length; slot++) {
        if (keys[slot] != null) {
          out.writeObject(keys[slot]);
          out.writeObject(values[slot]);
        }
      }
      out.writeObject(null);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      keys = new Object[64];
      values = new Object[64];
      for (Object key; (key = in.readObject()) != null; ) {
        put(key, in.readObject());
      }
    }
  }

  static final class Eager {
    private final Planet planet;
    private final String moon;
    private final int hash;

    Eager(Planet planet, String moon) {
      this.planet = planet;
      this.moon = moon;
      hash = Objects.hash(planet, moon);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Eager that
          && hash == that.hash
          && planet == that.planet
          && moon.equals(that.moon);
    }
  }

  static final class Lazy {
    private final Class<?> type;
    private int hash = -1;

    Lazy(Class<?> type) {
      this.type = type;
    }

    @Override
    public int hashCode() {
      if (hash == -1) {
        hash = 31 * type.hashCode();
      }
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Lazy that && type == that.type;
    }
  }

  /** Its constructor cannot run again unnoticed. */
  static final class Counted {
    static int made;
    private final Object part;
    private final int hash;

    Counted(Object part) {
      made++;
      this.part = part;
      hash = part.hashCode();
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Counted that && part.equals(that.part);
    }
  }
}
