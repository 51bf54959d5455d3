package dev.genet.internal.audit;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table by which an enclave lets log records out.
 *
 * @param floors the least severity that a rule lets out, by the name of a logger
 * @param facades the prefixes of the classes through which programs log, besides the JDK's
 * @param constants what passes although messages are withheld
 */
record Logs(Map<String, Integer> floors, List<String> facades, List<String> constants) {
  private static final int INFO = 800;
  private static final Map<Integer, String> LEVELS =
      Map.of(
          Integer.MIN_VALUE,
          "trace",
          500,
          "debug",
          INFO,
          "info",
          900,
          "warn",
          1000,
          "error",
          Integer.MAX_VALUE,
          "off");

  /** The types of loggers, and of the contexts whose values they print. */
  private static final String OUTLET = ".*(Log|Logger|Builder|MDC|ThreadContext.*)";

  /** A release without this table logged inside the enclave. */
  static @Nullable Logs parse(byte @Nullable [] table) throws IOException {
    if (table == null) {
      return null;
    }
    TableReader in = new TableReader(table);
    Map<String, Integer> floors = new TreeMap<>();
    in.list(() -> Map.entry(in.text(), in.int32()))
        .forEach(rule -> floors.put(rule.getKey(), rule.getValue()));
    List<String> facades = in.list(in::text);
    in.list(in::text);
    return new Logs(floors, facades, in.list(in::text));
  }

  /** Whether a call of this class's methods may hand something to the host's log. */
  boolean isOutlet(String type) {
    return isOfApi(type) && type.matches(OUTLET);
  }

  boolean isOfApi(String type) {
    return type.startsWith("java.util.logging.")
        || type.equals("java.lang.System$Logger")
        || facades.stream().anyMatch(type::startsWith);
  }

  List<String> rules() {
    return floors.keySet().stream().map(this::ruleFor).toList();
  }

  /** The limits that let out more than those of an earlier table did. */
  Stream<String> finerThan(Logs earlier) {
    return Stream.concat(floors.keySet().stream(), earlier.floors.keySet().stream())
        .distinct()
        .filter(
            name ->
                floorOf(name, INFO) < earlier.floorOf(name, INFO)
                    || floorOf(name, Integer.MIN_VALUE) < earlier.floorOf(name, Integer.MIN_VALUE))
        .map(this::ruleFor);
  }

  private String ruleFor(String name) {
    int floor = floorOf(name, Integer.MIN_VALUE);
    return (name.isEmpty() ? "all loggers" : name)
        + " at "
        + LEVELS.getOrDefault(floor, Integer.toString(floor));
  }

  private int floorOf(String name, int withoutRule) {
    return floors.containsKey(name) || name.isEmpty()
        ? floors.getOrDefault(name, withoutRule)
        : floorOf(name.substring(0, Math.max(0, name.lastIndexOf('.'))), withoutRule);
  }
}
