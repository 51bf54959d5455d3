package com.example.ordinary;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Programs that ask for so little that the JDK's methods for them are simplified. */
final class Plainest {
  private Plainest() {}

  private static class Key {
    final int number;

    Key(int number) {
      this.number = number;
    }

    @Override
    public int hashCode() {
      return 7;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && key.number == number;
    }
  }

  private static final class Sorted extends Key implements Cloneable, Comparable<Sorted> {
    static int comparisons;

    Sorted(int number) {
      super(number);
    }

    @Override
    public int compareTo(Sorted other) {
      comparisons++;
      return Integer.compare(number, other.number);
    }
  }

  /** The JDK does not sort these, though their signature has the same words. */
  @SuppressWarnings("ComparableType")
  private static final class Unsorted extends Key implements Comparable<Comparable<Unsorted>> {
    Unsorted(int number) {
      super(number);
    }

    @Override
    public int compareTo(Comparable<Unsorted> other) {
      throw new IllegalStateException();
    }
  }

  static final class Failures {
    private Failures() {}

    static String run() {
      List<Object> seen = new ArrayList<>();
      for (Runnable failing :
          List.<Runnable>of(
              () -> seen.add(seen.get(5)),
              () -> seen.add(Objects.checkFromIndexSize(2, 9, 4)),
              () -> seen.add(Objects.checkFromToIndex(3, 1, 4)),
              () -> seen.add(Character.toChars(-0xabc).length))) {
        try {
          failing.run();
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
          seen.add(e.getMessage());
        }
      }
      for (Map<Key, Integer> map :
          List.<Map<Key, Integer>>of(new HashMap<>(128), new ConcurrentHashMap<>(128))) {
        for (int i = 0; i < 40; i++) {
          map.put(new Sorted(i * 17 % 40), i);
        }
        seen.add(map.values().toString());
        seen.add(Sorted.comparisons);
        map.clear();
        for (int i = 0; i < 40; i++) {
          map.put(new Unsorted(i), i);
        }
        seen.add(map.get(new Unsorted(33)));
      }
      return seen.toString();
    }
  }

  static final class One {
    private One() {}

    static int run() {
      return 42;
    }
  }

  static final class Fetching {
    private Fetching() {}

    static String run() {
      try {
        return "read " + URI.create("https://127.0.0.1:9/").toURL().openStream().read();
      } catch (IOException e) {
        return e.getMessage();
      }
    }
  }
}
