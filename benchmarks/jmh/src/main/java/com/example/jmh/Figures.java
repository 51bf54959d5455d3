package com.example.jmh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Microseconds by name and round. A ratio is taken within each round, and then its median. */
final class Figures {
  private final Map<String, List<Double>> micros = new HashMap<>();
  private final List<String> plotted = new ArrayList<>();

  void add(String name, double value) {
    micros.computeIfAbsent(name, any -> new ArrayList<>()).add(value);
  }

  static void printHeading() {
    System.out.printf(
        "%-44s %10s %10s %6s  %-14s %s%n",
        "Microseconds", "median", "baseline", "ratio", "least to most", "target");
  }

  /** A {@code target} of 0 is none. */
  void print(String title, String name, String baseline, double target) {
    List<Double> own = rounds(name);
    List<Double> other = rounds(baseline);
    List<Double> ratios =
        IntStream.range(0, own.size()).mapToObj(i -> own.get(i) / other.get(i)).sorted().toList();
    double ratio = median(ratios);
    double least = ratios.get(0);
    double most = ratios.get(ratios.size() - 1);
    System.out.printf(
        Locale.ROOT,
        "%-44s %10.2f %10.2f %6.2f  %5.2f to %5.2f %s%n",
        title,
        median(own),
        median(other),
        ratio,
        least,
        most,
        target == 0 ? "" : target);
    if (target > 0) {
      plotted.add(
          String.format(Locale.ROOT, "\"%s\" %f %f %f %f", title, ratio, least, most, target));
    }
  }

  /** The rows that have a target, for gnuplot. */
  void write(Path table) throws IOException {
    Files.write(table, plotted);
  }

  private List<Double> rounds(String name) {
    List<Double> rounds = micros.get(name);
    if (rounds == null) {
      throw new IllegalArgumentException("Nothing measured " + name);
    }
    return rounds;
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
