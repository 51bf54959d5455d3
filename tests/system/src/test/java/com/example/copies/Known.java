package com.example.copies;

import com.example.copies.Own.Planet;
import com.google.common.collect.ImmutableSet;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Constants, in a class that is not theirs. */
final class Known {
  record Verdict(String word, Set<String> reasons) {}

  static final class Zone {
    final ImmutableSet<Planet> planets;

    Zone(Planet... planets) {
      this.planets = ImmutableSet.copyOf(planets);
    }
  }

  static final class Role {
    final String name;

    private Role(String name) {
      this.name = name;
    }

    static Role named(String name) {
      return new Role(name);
    }
  }

  static final class Tally {
    final List<String> marks = new ArrayList<>();
  }

  /** One for each name, which only {@code readResolve} tells. */
  static final class Unit implements Serializable {
    private static final Map<String, Unit> ALL = new HashMap<>();
    final String name;
    int uses;

    private Unit(String name) {
      this.name = name;
    }

    static Unit named(String name) {
      return ALL.computeIfAbsent(name, Unit::new);
    }

    private Object readResolve() {
      return named(name);
    }
  }

  /** Nothing may make this class initialize before the program does. */
  static final class Late {
    static final Verdict CONFIGURED =
        new Verdict(System.getProperty("copies.word", "unset"), Set.of());
  }

  static final Verdict DENIED = new Verdict("denied", Set.of("late", "unsigned", "too large"));
  static final Verdict DEFAULT = DENIED;
  static final Verdict PER_SIDE = new Verdict("at " + System.nanoTime(), Set.of());
  static final Zone INNER = new Zone(Planet.MERCURY, Planet.VENUS, Planet.EARTH, Planet.MARS);
  static final Role GUEST = Role.named("guest");
  static final Role ADMIN = Role.named("admin");
  static final Tally TALLY = new Tally();
  static final Object NOTHING = new Object();

  private Known() {}
}
