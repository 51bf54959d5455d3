package dev.genet.internal.codec;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Shields;
import java.io.IOException;
import java.net.URISyntaxException;
import java.time.DayOfWeek;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A boundary with a class of each kind, for tests of the codec alone. */
final class Specimens {
  static final class Cell {
    long number;
    Object left;
    Object right;
  }

  record Pair(Object first, Object second) {}

  static final class Fault extends IOException {
    int code;
  }

  static final class Bag extends HashMap<Object, Object> {}

  static final Types TYPES =
      new Types(
          new Boundary(
              1,
              1 << 24,
              1_000_000,
              List.of(),
              List.of(
                  new ListedClass("java.lang.Object", ListedClass.Role.NAME_ONLY, false, 0),
                  listed(Cell.class),
                  listed(Pair.class),
                  listed(Fault.class),
                  listed(Bag.class),
                  listed(DayOfWeek.class),
                  listed(URISyntaxException.class)),
              List.of(),
              List.of(),
              Callbacks.NONE,
              new Shields(Map.of(), null, false, null),
              List.of(),
              Map.of(),
              new byte[0][]),
          Cell.class.getClassLoader(),
          new UngeneratedCodecs());

  static final Profiles PROFILES = profiles();

  static final Handles NO_HANDLES =
      new Handles() {
        @Override
        public long numberOf(Object entryObject) {
          throw new AssertionError();
        }

        @Override
        public Object objectOf(long number, Class<?> entryClass) {
          throw new AssertionError();
        }
      };

  private Specimens() {}

  static Message encode(Object root) {
    Message message = new Message(1 << 24);
    new Encoder(TYPES, NO_HANDLES, message).namingUnlistedClasses().encode(new Object[] {root});
    return message;
  }

  static Object decode(Message message) {
    return check(message).build()[0];
  }

  static Graph check(Message message) {
    return Graph.ofRequest(TYPES, PROFILES, 0, NO_HANDLES, message, 0);
  }

  /** Permits every specimen anywhere, but for a {@code Bag} to the right of a {@code Cell}. */
  private static Profiles profiles() {
    SortedMap<Integer, Integer> rules = new TreeMap<>(Map.of(Profiles.ANY_ARRAY, 0));
    JdkCodecs.all().forEach(value -> rules.put(value.number, 0));
    TYPES.boundary.classes.stream()
        .filter(listed -> listed.inbound)
        .forEach(listed -> rules.put(TYPES.numberOf(listed.name), 0));
    rules.put(TYPES.numberOf(Cell.class), 1);
    Profiles.State anywhere = state(rules);
    rules.remove(TYPES.numberOf(Bag.class));
    rules.put(TYPES.numberOf(Pair.class), 2);
    return new Profiles(
        new Profiles.Root[][] {{new Profiles.Root("Door#open", "input", 0)}},
        new Profiles.State[] {anywhere, state(rules)},
        new Profiles.Rule[] {
          new Profiles.Rule(0, 1, new String[] {"[*]"}, new int[] {0}, new Profiles.Answer[0]),
          new Profiles.Rule(
              0, 0, new String[] {".left", ".right"}, new int[] {0, 1}, new Profiles.Answer[0]),
          new Profiles.Rule(
              0, 0, new String[] {".first", ".second"}, new int[] {1, 1}, new Profiles.Answer[0])
        });
  }

  static Profiles.State state(SortedMap<Integer, Integer> rules) {
    return new Profiles.State(
        rules.keySet().stream().mapToInt(number -> number).toArray(),
        rules.values().stream().mapToInt(rule -> rule).toArray());
  }

  static ListedClass listed(Class<?> type) {
    int shape =
        Fields.of(type).stream()
            .mapToInt(f -> ListedClass.shapeOf(f.getName(), f.getType().getTypeName()))
            .sum();
    return new ListedClass(type.getName(), ListedClass.Role.VALUE, true, shape);
  }
}
