package com.example.copies;

import com.example.copies.Own.Planet;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.collections4.map.HashedMap;
import org.apache.commons.collections4.map.LinkedMap;

public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    // Identity hashes come from a generator of each thread's, which starts alike in every JVM.
    for (int i = 0; i < 5; i++) {
      System.identityHashCode(new Object());
    }
    switch (arguments[0]) {
      case "maps" -> mapsCross();
      case "others" -> othersCross();
      case "own" -> ownTablesAndKeys();
      case "untouched" -> untouched();
      case "constants" -> constants();
      default -> refusals();
    }
  }

  /** The first cannot be changed. */
  static List<Map<Planet, Integer>> maps() {
    ImmutableMap.Builder<Planet, Integer> fixed = ImmutableMap.builder();
    List<Map<Planet, Integer>> maps = new ArrayList<>();
    maps.add(HashBiMap.create());
    maps.add(new HashedMap<>());
    maps.add(new LinkedMap<>());
    maps.add(new Own.Chains<>());
    for (Planet planet : List.of(Planet.values()).subList(0, 7)) {
      fixed.put(planet, planet.ordinal());
      maps.forEach(map -> map.put(planet, planet.ordinal()));
    }
    maps.add(0, fixed.buildOrThrow());
    return maps;
  }

  static String lookUp(Map<Planet, Integer> map) {
    StringBuilder found = new StringBuilder(map.getClass().getSimpleName() + map.size());
    for (Planet planet : Planet.values()) {
      found.append(' ').append(map.get(planet));
    }
    return found + (map instanceof Own.Chains<?, ?> own ? " after " + own.puts : "");
  }

  static long found(Collection<Planet> planets) {
    return List.of(Planet.values()).stream().filter(planets::contains).count();
  }

  private static void mapsCross() {
    for (int kind = 0; kind < maps().size(); kind++) {
      Map<Planet, Integer> map = maps().get(kind);
      print(Inside.look(map), lookUp(Inside.make(kind)), Inside.look(Inside.make(kind)));
      if (kind > 0) {
        print(Inside.change(map) == map, lookUp(map), Inside.look(map));
      }
    }
    List<Object> keys =
        List.of(new Object(), String.class, new Object(), Planet.MARS, new int[1], "text");
    Map<Object, Integer> byIdentity = new HashedMap<>();
    keys.forEach(key -> byIdentity.put(key, 1));
    print(
        Inside.findsAll(byIdentity, keys), Inside.findsAll(ImmutableMap.copyOf(byIdentity), keys));
  }

  private static void othersCross() {
    Set<Planet> all = ImmutableSet.copyOf(Planet.values());
    print(
        Inside.count(all),
        Inside.isWhole(all),
        Inside.count(ImmutableMap.copyOf(maps().get(1)).keySet()));
    BiMap<String, Planet> names = Inside.names();
    print(names.inverse().get(Planet.MARS), names.inverse().get(Planet.VENUS));
    print(Inside.inverse(names), Inside.inverse(HashBiMap.create(names)));
    Multimap<String, Planet> visits = LinkedHashMultimap.create();
    for (Planet planet : List.of(Planet.values()).subList(0, 6)) {
      visits.put(planet.ordinal() % 3 == 0 ? "ada" : "bob", planet);
    }
    print(
        Inside.extend(visits),
        visits.entries(),
        found(visits.get("ada")),
        found(visits.get("bob")));
    Table<Planet, Planet, Integer> table = HashBasedTable.create();
    table.put(Planet.EARTH, Planet.MARS, 1);
    table.put(Planet.VENUS, Planet.SATURN, 2);
    Table<Planet, Planet, Integer> transposed = Inside.transposed(table);
    print(
        transposed.get(Planet.MARS, Planet.EARTH),
        transposed.column(Planet.VENUS).get(Planet.SATURN));
    Multiset<Planet> doubled =
        Inside.doubled(ImmutableMultiset.of(Planet.MARS, Planet.EARTH, Planet.MARS));
    print(doubled.count(Planet.MARS), doubled.count(Planet.EARTH));
  }

  private static void ownTablesAndKeys() {
    Own.Slots byName = new Own.Slots();
    Own.Slots byPlanet = new Own.SerialSlots();
    for (Planet planet : Planet.values()) {
      byName.put(planet.name(), planet);
      byPlanet.put(planet, planet.name());
    }
    print(Inside.swap(byName, "MARS"), byName.get("swapped"));
    print(Inside.swap(byPlanet, Planet.MARS), byPlanet.get("swapped"), byPlanet.get(Planet.VENUS));
    Own.Unlisted unlisted = new Own.Unlisted();
    unlisted.slots.put("red", Planet.MARS);
    print(Inside.peek(unlisted, "red"));
    Set<Object> keys = new HashSet<>();
    keys.add(new Own.Eager(Planet.MARS, "Phobos"));
    keys.add(new Own.Lazy(String.class));
    print(Inside.addKeys(keys), keys.size());
    print(
        keys.contains(new Own.Eager(Planet.JUPITER, "Io")),
        keys.contains(new Own.Lazy(Integer.class)));
    print(
        keys.contains(new Own.Eager(Planet.MARS, "Phobos")),
        keys.contains(new Own.Lazy(String.class)));
    print(Inside.isLike(new Own.Counted("text"), "text"));
  }

  /** Other threads may be reading a table that the callee only reads. */
  private static void untouched() {
    Own.SerialSlots slots = new Own.SerialSlots();
    slots.put(Planet.MARS, "red");
    Object before = slots.keys;
    print(Inside.peek(slots, Planet.MARS), slots.keys == before);
    Map<Planet, Integer> map = maps().get(0);
    Object entry = map.entrySet().iterator().next();
    print(Inside.look(map), map.entrySet().iterator().next() == entry);
  }

  private static void constants() {
    print(Inside.identify(Known.DENIED, Known.INNER, Known.NOTHING, BigDecimal.ZERO));
    Known.Verdict twin = new Known.Verdict(Known.DENIED.word(), Known.DENIED.reasons());
    print(Inside.identify(twin, new Known.Zone(), new Object(), new BigDecimal("2.5")));
    List<Object> back = Inside.constants();
    print(
        back.get(0) == Known.DENIED,
        back.get(1) == Known.INNER,
        back.get(2) == Known.NOTHING,
        back.get(3) == BigDecimal.ZERO);
    print(Inside.wordOf(Known.PER_SIDE).equals(Known.PER_SIDE.word()));
    System.setProperty("copies.word", "set in time");
    print(Inside.wordOf(Known.Late.CONFIGURED));
    print(Inside.admit(Known.GUEST), Inside.admit(Known.Role.named("admin")));
    print(Inside.mark(Known.TALLY), Inside.mark(Known.TALLY), Known.TALLY.marks);
    Known.Unit metre = Known.Unit.named("metre");
    print(Inside.use(metre), Inside.use(metre), metre.uses);
    metre.uses = 10;
    print(Inside.usesOf(metre));
  }

  private static void refusals() {
    Own.Slots slots = new Own.Slots();
    slots.put(Planet.MARS, "red");
    attempt(() -> Inside.peek(slots, Planet.MARS));
    attempt(() -> Inside.isLike(new Own.Counted(Planet.MARS), Planet.MARS));
    print("still serving", Inside.admit(Known.GUEST));
  }

  private static void attempt(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException e) {
      print(e);
    }
  }

  private static void print(Object... values) {
    System.out.println(Arrays.asList(values));
  }
}
