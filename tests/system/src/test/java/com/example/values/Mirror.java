package com.example.values;

import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** The entry class: looks at, makes and changes values. */
final class Mirror {
  String describe(Object value) {
    return Samples.describe(value);
  }

  Object make(int index) throws Exception {
    return Samples.values()[index];
  }

  List<Object> containers() {
    return Samples.containers();
  }

  String change(Object container) {
    return Samples.change(container);
  }

  void fill(
      int[] numbers,
      StringBuilder text,
      ByteBuffer slice,
      ByteBuffer direct,
      Model.Derived derived,
      Map<String, List<Object>> nested,
      Set<String> keys) {
    numbers[1] = 7;
    text.reverse();
    slice.put((byte) 9);
    direct.putShort((short) 258);
    derived.add("added, and the view shows " + derived.view.size());
    derived.mark = 'M';
    nested.get("list").add(derived);
    keys.remove("gone");
    throw new IllegalStateException(derived.toString());
  }

  void tidy(Model.Cart cart, Collection<String> values) {
    cart.items().add("added");
    Iterator<String> cursor = values.iterator();
    values.forEach(value -> cursor.next());
    cursor.remove();
  }

  void fillSlice(int[] shared, int from, int to) {
    Arrays.fill(shared, from, to, from + 1);
  }

  boolean areSame(Object one, Object other) {
    return one == other;
  }

  Model.Person befriend(Model.Person person) {
    Model.Person newcomer =
        new Model.Person(
            "new" + person.friends.stream().filter(f -> f.friends.contains(person)).count());
    newcomer.friends.add(person);
    person.friends.add(newcomer);
    newcomer.team =
        new Model.Team(person.team.name() + "+", List.of(newcomer, person.team.members().get(0)));
    return newcomer;
  }

  void rename(Set<Model.Person> people, Model.Person person) {
    people.remove(person);
    person.name = "renamed";
    people.add(person);
  }

  Model.Link reverse(Model.Link head) {
    Model.Link reversed = null;
    for (Model.Link link = head; link != null; link = link.next) {
      reversed = new Model.Link(link.value, reversed);
    }
    head.value = -1;
    return reversed;
  }

  byte[] copy(byte[] bytes) {
    return bytes.clone();
  }

  int lengthOfRing(Model.Link start) {
    int length = 1;
    for (Model.Link link = start.next; link != start; link = link.next) {
      link.value++;
      length++;
    }
    return length;
  }

  byte[] invert(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
    return bytes;
  }

  @SuppressWarnings({"AlwaysThrows", "ReturnValueIgnored"})
  void raise(int which) throws Exception {
    switch (which) {
      case 0 -> {
        Exception declined = new Model.Declined(42, new ArithmeticException("inner"));
        declined.addSuppressed(new AssertionError("also"));
        throw declined;
      }
      case 1 -> Files.size(Path.of("/no/such/file"));
      case 2 -> new URI("a b");
      case 3 -> LocalDate.parse("2023-13-01");
      case 4 -> new SimpleDateFormat("y").parse("x");
      case 5 -> throw new UncheckedIOException(new java.net.SocketTimeoutException("slow"));
      case 6 ->
          throw new java.sql.SQLException(
              "sql", "42000", 7, new InvocationTargetException(new Error()));
      case 7 -> {
        Exception one = new IllegalStateException("one");
        one.initCause(new IllegalArgumentException("other", one));
        throw one;
      }
      case 8 -> Class.forName("no.Such");
      case 9 -> raise(which + Integer.parseInt("0"));
      default -> Path.of("a").getParent().toString();
    }
  }

  Object uncrossable(boolean thrown) {
    Object held = List.of(new Random());
    if (thrown) {
      throw new Model.Holding(held);
    }
    return held;
  }
}
