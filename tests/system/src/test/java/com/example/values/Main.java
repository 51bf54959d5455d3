package com.example.values;

import java.nio.ByteBuffer;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints what comes of passing values to and from {@link Mirror}. */
public final class Main {
  private static final Mirror MIRROR = new Mirror();

  private Main() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "in" ->
          Stream.concat(Arrays.stream(Samples.values()), Samples.containers().stream())
              .forEach(value -> print(MIRROR.describe(value)));
      case "out" -> out();
      case "copyBack" -> copyBack();
      case "graphs" -> graphs();
      case "exceptions" -> exceptions();
      case "large" -> large();
      case "sharedArray" -> sharedArray();
      case "refusals" -> refusals();
      default -> thrownBy(0).printStackTrace(System.out);
    }
  }

  private static void out() throws Exception {
    int count = Samples.values().length;
    for (int i = 0; i < count; i++) {
      print(Samples.describe(MIRROR.make(i)));
    }
    MIRROR
        .containers()
        .forEach(container -> print(Samples.change(container), Samples.describe(container)));
  }

  private static void copyBack() {
    Samples.containers()
        .forEach(container -> print(MIRROR.change(container), Samples.describe(container)));

    Model.Cart cart = new Model.Cart(List.of("first"));
    Map<Integer, String> repeating = new TreeMap<>(Map.of(1, "a", 2, "b", 3, "a"));
    MIRROR.tidy(cart, repeating.values());
    print(cart, repeating);

    int[] numbers = {1, 2, 3};
    StringBuilder text = new StringBuilder("abc");
    byte[] pool = new byte[4];
    ByteBuffer slice = ByteBuffer.wrap(pool, 1, 2).slice();
    ByteBuffer direct = ByteBuffer.allocateDirect(4);
    Model.Derived derived = new Model.Derived(1);
    List<Object> list = new ArrayList<>();
    Map<String, Integer> behindKeys = new TreeMap<>(Map.of("gone", 1, "kept", 2));
    try {
      MIRROR.fill(numbers, text, slice, direct, derived, Map.of("list", list), behindKeys.keySet());
    } catch (IllegalStateException e) {
      print(
          e,
          numbers,
          text,
          pool,
          slice,
          direct,
          direct.get(1),
          derived,
          list.get(0) == derived,
          behindKeys);
    }
  }

  private static void graphs() {
    Object shared = new ArrayList<>();
    print(MIRROR.areSame(shared, shared), MIRROR.areSame(shared, new ArrayList<>()));

    Model.Person ann = new Model.Person("ann");
    Model.Person bob = new Model.Person("bob");
    ann.friends.add(bob);
    bob.friends.add(ann);
    ann.team = new Model.Team("team", List.of(ann, bob));
    Model.Person newcomer = MIRROR.befriend(ann);
    print(
        newcomer,
        newcomer.team,
        ann.friends.contains(newcomer),
        newcomer.friends.contains(ann),
        newcomer.team.members().get(1) == ann);

    Set<Model.Person> people = new HashSet<>(Set.of(new Model.Person("cy")));
    MIRROR.rename(people, people.iterator().next());
    print(people, people.contains(new Model.Person("renamed")));
  }

  private static void exceptions() {
    for (int which = 0; which <= 10; which++) {
      Throwable thrown = thrownBy(which);
      print(
          thrown,
          thrown.getCause(),
          thrown.getSuppressed(),
          thrown.getCause() != null && thrown.getCause().getCause() == thrown);
      if (thrown instanceof Model.Declined declined) {
        print(declined.code, MIRROR.describe(declined));
      } else if (thrown instanceof java.sql.SQLException sql) {
        print(sql.getSQLState(), sql.getErrorCode(), sql.getCause().getCause());
      } else if (thrown instanceof DateTimeParseException parse) {
        print(parse.getParsedString());
      }
    }
  }

  private static Throwable thrownBy(int which) {
    try {
      MIRROR.raise(which);
      return new Exception("nothing");
    } catch (Exception | StackOverflowError e) {
      return e;
    }
  }

  private static void large() {
    Model.Link head = null;
    for (int i = 0; i < 1_000_000; i++) {
      head = new Model.Link(i, head);
    }
    long hash = 0;
    for (Model.Link link = MIRROR.reverse(head); link != null; link = link.next) {
      hash = 31 * hash + link.value;
    }
    byte[] bytes = new byte[100 << 20];
    new Random(1).nextBytes(bytes);
    print(hash, head.value, MIRROR.invert(bytes) == bytes, Arrays.hashCode(MIRROR.copy(bytes)));

    Model.Link last = head;
    while (last.next != null) {
      last = last.next;
    }
    last.next = head;
    print(MIRROR.lengthOfRing(head), last.value);
  }

  private static void sharedArray() {
    int[] shared = new int[40_000];
    IntStream.range(0, 400)
        .parallel()
        .forEach(slice -> MIRROR.fillSlice(shared, slice * 100, slice * 100 + 100));
    print(Arrays.hashCode(shared));
  }

  private static void refusals() {
    List<Supplier<Object>> calls =
        List.of(
            () -> MIRROR.describe(new ArrayList<>(List.of(Thread.currentThread()))),
            () -> MIRROR.describe(new TreeSet<>(Comparator.comparing(String::length))),
            () -> MIRROR.describe(new long[17 << 20]),
            () -> MIRROR.describe(new Model.Hashed("text")),
            () -> MIRROR.uncrossable(false),
            () -> MIRROR.uncrossable(true),
            () -> MIRROR.describe("still serving"));
    for (Supplier<Object> call : calls) {
      try {
        print(call.get());
      } catch (RuntimeException e) {
        print(e);
      }
    }
  }

  private static void print(Object... values) {
    System.out.println(Arrays.deepToString(values));
  }
}
