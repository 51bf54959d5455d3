import java.util.*;
import java.util.concurrent.*;

/** Sequenced collections and their views, in both directions. */
public class Sequences {
  record Item(String name) {}

  static class Inside {
    String ends(SequencedCollection<String> some) {
      return some.getFirst() + some.getLast() + some.reversed();
    }

    void grow(SequencedCollection<String> some) {
      some.addFirst("first");
      some.add("added");
      some.removeLast();
    }

    void reorder(SequencedSet<String> some) {
      some.addFirst(some.getLast());
    }

    String edit(SequencedMap<String, Item> map) {
      try {
        map.put("put", new Item("p"));
        map.putFirst("b", new Item("moved"));
      } catch (UnsupportedOperationException e) {
        return "read-only " + map.firstEntry();
      }
      return map.pollLastEntry() + " " + map.sequencedKeySet().reversed();
    }

    Item last(List<Item> items) { return items.getLast(); }
    String oldest(Deque<String> deque) { return deque.pollLast(); }
    void drop(SequencedSet<String> keys) { keys.removeFirst(); }

    List<Object> views() {
      var map = new LinkedHashMap<>(Map.of("k", 1));
      map.putFirst("j", 0);
      return List.of(List.of(1, 2).reversed(), map.reversed(), map.sequencedValues(), map.firstEntry(),
          Collections.unmodifiableSequencedMap(map), new ArrayDeque<>(List.of(1, 2)).reversed());
    }

    SequencedSet<String> frozen() {
      return Collections.unmodifiableSequencedSet(new LinkedHashSet<>(List.of("z", "y")));
    }
  }

  public static void main(String[] arguments) {
    Inside inside = new Inside();
    List<String> letters = List.of("a", "b", "c");
    for (SequencedCollection<String> some : List.<SequencedCollection<String>>of(new ArrayList<>(letters),
        new LinkedList<>(letters), new ArrayDeque<>(letters), new LinkedHashSet<>(letters),
        new CopyOnWriteArrayList<>(letters))) {
      inside.grow(some.reversed());
      inside.grow(some);
      System.out.println(some + inside.ends(some.reversed())
          + inside.ends(Collections.unmodifiableSequencedCollection(some)));
    }
    System.out.println(inside.ends(new TreeSet<>(letters).reversed()) + inside.ends(letters.reversed()));

    SequencedSet<String> ofMap = Collections.newSequencedSetFromMap(new LinkedHashMap<>());
    ofMap.addAll(letters);
    inside.reorder(ofMap);
    SequencedSet<String> linked = new LinkedHashSet<>(letters);
    inside.reorder(linked.reversed());
    System.out.println(ofMap + " " + linked + inside.ends(Collections.unmodifiableSequencedSet(linked)));

    SequencedMap<String, Item> map = new LinkedHashMap<>();
    letters.forEach(letter -> map.put(letter, new Item(letter)));
    System.out.println(inside.edit(map.reversed()) + map + inside.edit(map) + map);
    System.out.println(inside.edit(Collections.unmodifiableSequencedMap(map)) + inside.ends(map.sequencedKeySet()));
    inside.drop(map.sequencedKeySet().reversed());
    System.out.println(map + " " + inside.last(new ArrayList<>(List.of(new Item("x"), new Item("y"))).reversed()));
    System.out.println(inside.oldest(new LinkedList<>(letters).reversed()));
    System.out.println(inside.views() + " " + inside.frozen().reversed());
  }
}
