package com.example.copies;

import com.example.copies.Own.Planet;
import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

public final class Inside {
  private Inside() {}

  static String look(Map<Planet, Integer> map) {
    return Main.lookUp(map);
  }

  static Map<Planet, Integer> change(Map<Planet, Integer> map) {
    map.put(Planet.NEPTUNE, map.get(Planet.EARTH) + 100);
    map.put(Planet.MARS, -1);
    return map;
  }

  static Map<Planet, Integer> make(int kind) {
    return Main.maps().get(kind);
  }

  static long count(Collection<Planet> planets) {
    return Main.found(planets);
  }

  static boolean isWhole(Set<Planet> planets) {
    return planets.equals(ImmutableSet.copyOf(Planet.values()));
  }

  static boolean findsAll(Map<Object, Integer> map, List<Object> keys) {
    return keys.stream().allMatch(map::containsKey);
  }

  static String inverse(BiMap<String, Planet> names) {
    return names.inverse().get(Planet.MARS)
        + names.inverse().get(Planet.SATURN)
        + names.inverse().get(Planet.VENUS);
  }

  static BiMap<String, Planet> names() {
    return ImmutableBiMap.of("m", Planet.MARS, "s", Planet.SATURN, "v", Planet.VENUS);
  }

  static String extend(Multimap<String, Planet> visits) {
    visits.put("ada", Planet.URANUS);
    return visits.containsEntry("ada", Planet.MARS)
        + " "
        + visits.containsEntry("bob", Planet.VENUS)
        + visits.entries();
  }

  static Table<Planet, Planet, Integer> transposed(Table<Planet, Planet, Integer> table) {
    return ImmutableTable.<Planet, Planet, Integer>builder()
        .put(Planet.MARS, Planet.EARTH, table.get(Planet.EARTH, Planet.MARS))
        .put(Planet.SATURN, Planet.VENUS, table.get(Planet.VENUS, Planet.SATURN))
        .build();
  }

  static Multiset<Planet> doubled(Multiset<Planet> planets) {
    return ImmutableMultiset.<Planet>builder()
        .addCopies(Planet.MARS, 2 * planets.count(Planet.MARS))
        .addCopies(Planet.EARTH, 2 * planets.count(Planet.EARTH))
        .build();
  }

  static Object swap(Own.Slots slots, Object key) {
    slots.put("swapped", key);
    return slots.get(key);
  }

  static Object peek(Own.Slots slots, Object key) {
    return slots.get(key);
  }

  static Object peek(Own.Unlisted map, Object key) {
    return map.get(key);
  }

  static boolean addKeys(Set<Object> keys) {
    keys.add(new Own.Eager(Planet.JUPITER, "Io"));
    keys.add(new Own.Lazy(Integer.class));
    return keys.contains(new Own.Eager(Planet.MARS, "Phobos"))
        && keys.contains(new Own.Lazy(String.class));
  }

  static boolean isLike(Own.Counted key, Object part) {
    return key.hashCode() == new Own.Counted(part).hashCode();
  }

  static List<Boolean> identify(
      Known.Verdict verdict, Known.Zone zone, Object nothing, BigDecimal zero) {
    return new ArrayList<>(
        List.of(
            verdict == Known.DENIED,
            zone == Known.INNER,
            nothing == Known.NOTHING,
            zero == BigDecimal.ZERO));
  }

  static List<Object> constants() {
    return new ArrayList<>(List.of(Known.DEFAULT, Known.INNER, Known.NOTHING, BigDecimal.ZERO));
  }

  static String wordOf(Known.Verdict verdict) {
    return verdict == null ? Known.Late.CONFIGURED.word() : verdict.word();
  }

  static String admit(Known.Role role) {
    return role == Known.ADMIN ? "admin" : role == Known.GUEST ? "guest" : "stranger";
  }

  static int mark(Known.Tally tally) {
    tally.marks.add("inside");
    return tally.marks.size();
  }

  static boolean use(Known.Unit unit) {
    unit.uses++;
    return unit == Known.Unit.named("metre");
  }

  static int usesOf(Known.Unit unit) {
    return unit.uses;
  }
}
