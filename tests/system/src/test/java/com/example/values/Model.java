package com.example.values;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Application classes of many shapes. None is serializable. */
final class Model {
  private Model() {}

  enum Color {
    RED,
    GREEN {
      @Override
      public String toString() {
        return "green!";
      }
    }
  }

  static final class Link {
    int value;
    Link next;

    Link(int value, Link next) {
      this.value = value;
      this.next = next;
    }
  }

  /** Its hash depends on a field, and it sits in sets that it refers back to. */
  static final class Person {
    String name;
    final Set<Person> friends = new HashSet<>();
    Team team;

    Person(String name) {
      this.name = name;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Person person && name.equals(person.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  record Team(String name, List<Person> members) {
    Team {
      members = List.copyOf(members);
    }
  }

  record Range(int from, double to, Optional<Color> color) {}

  static class Base {
    final long id;

    Base(long id) {
      this.id = id;
    }
  }

  static final class Derived extends Base {
    private final List<String> items = new ArrayList<>();
    final List<String> view = Collections.unmodifiableList(items);
    transient char mark = 'm';

    Derived(long id) {
      super(id);
    }

    void add(String item) {
      items.add(item);
    }

    @Override
    public String toString() {
      return id + " " + mark + " " + view;
    }
  }

  static final class ByLength implements Comparator<String> {
    @Override
    public int compare(String a, String b) {
      return a.length() - b.length();
    }
  }

  static final class Nothing {
    static final Nothing INSTANCE = new Nothing();

    @Override
    public String toString() {
      return "the one: " + (this == INSTANCE);
    }
  }

  static final class Unit {
    static final Unit METRE = new Unit("m");

    final String symbol;

    Unit(String symbol) {
      this.symbol = symbol;
    }

    @Override
    public String toString() {
      return symbol + " is the constant: " + (this == METRE);
    }
  }

  record Cart(List<String> items) {
    Cart {
      items = new ArrayList<>(items);
    }
  }

  record Hashed(String text) {
    Hashed {
      text = "hash of " + text;
    }
  }

  static final class Shouting extends ArrayList<String> {
    int added;

    @Override
    public boolean add(String text) {
      added++;
      return super.add(text + "!");
    }

    @Override
    public String toString() {
      return added + super.toString();
    }
  }

  static final class Recent extends LinkedHashMap<String, Integer> {
    Recent() {
      super(4, 0.75f, true);
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
      return size() > 3;
    }
  }

  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  static final class Declined extends IOException {
    final int code;
    final List<String> hints = new ArrayList<>(List.of("retry"));

    Declined(int code, Throwable cause) {
      super("declined", cause);
      this.code = code;
    }

    @Override
    public String getMessage() {
      return super.getMessage() + " " + code + hints;
    }
  }

  static final class Holding extends RuntimeException {
    final Object held;

    Holding(Object held) {
      super("held");
      this.held = held;
    }
  }
}
