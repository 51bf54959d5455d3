package dev.genet.internal.model.plan;

import dev.genet.internal.model.config.LogLevel;
import dev.genet.internal.wire.LogRules;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What may leave through the host's loggers.
 *
 * @param levels the finest that a rule lets out, by the name of a logger
 * @param apis the types through which the class path's kept code logs
 * @param facades the prefixes of the classes that only pass on what their callers log
 * @param packages those of the application, which may log as finely as the host asks
 * @param constants the patterns and names that pass where messages are withheld, and else none
 */
public record Logging(
    SortedMap<String, LogLevel> levels,
    List<String> apis,
    List<String> facades,
    List<String> packages,
    List<String> constants) {
  public Logging {
    levels = Frozen.map(levels);
    apis = List.copyOf(apis);
    facades = List.copyOf(facades);
    packages = List.copyOf(packages);
    constants = List.copyOf(constants);
  }

  /** The rules, each as a phrase. */
  public List<String> rules() {
    return levels.entrySet().stream()
        .map(
            rule ->
                (rule.getKey().isEmpty() ? "all loggers" : rule.getKey())
                    + " at "
                    + rule.getValue())
        .toList();
  }

  public LogRules toTable() {
    Map<String, Integer> floors = new TreeMap<>();
    levels.forEach((logger, level) -> floors.put(logger, level.floor()));
    return new LogRules(floors, facades, packages, constants);
  }
}
