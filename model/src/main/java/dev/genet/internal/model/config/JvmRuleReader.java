package dev.genet.internal.model.config;

import static dev.genet.internal.model.config.Quantities.GB;
import static dev.genet.internal.model.config.Quantities.KB;
import static dev.genet.internal.model.config.Quantities.MB;

import dev.genet.internal.model.Diagnostics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the {@code Jvm} rule. */
final class JvmRuleReader {
  private static final List<String> OF_TRIMMED = List.of("compiler", "new", "middle", "threshold");
  static final List<String> ATTRIBUTES =
      Stream.concat(Stream.of("heap", "threads", "locale", "zone", "charset"), OF_TRIMMED.stream())
          .toList();

  private final Rule rule;
  private final Diagnostics diagnostics;
  private final Quantities quantities;

  JvmRuleReader(Rule rule, Diagnostics diagnostics) {
    this.rule = rule;
    this.diagnostics = diagnostics;
    quantities = new Quantities(rule, diagnostics);
  }

  Jvm read() {
    boolean trimmed = rule.text().equalsIgnoreCase("trimmed");
    if (rule.text().matches("(?i)(stock)?")) {
      OF_TRIMMED.stream()
          .filter(rule.attributes()::containsKey)
          .forEach(name -> refuse(name + " is for <Jvm>trimmed</Jvm>. Use that, or remove it."));
    } else if (!trimmed) {
      refuse("<Jvm> cannot be \"" + rule.text() + "\". Use stock or trimmed.");
    }
    Defaults defaults = Defaults.read(rule, diagnostics);
    long heap = quantities.size("heap", Jvm.USUAL.heapBytes(), 16 * MB, 1024 * GB);
    int threads = quantities.count("threads", Jvm.USUAL.threads(), 1, 1024);
    return new Jvm(heap, threads, defaults, trimmed ? readTrimmed(heap) : null);
  }

  private Jvm.Trimmed readTrimmed(long heap) {
    long newBytes = quantities.size("new", 0, 64 * KB, 1024 * GB);
    long middleBytes = quantities.size("middle", 0, 64 * KB, 1024 * GB);
    if (newBytes + middleBytes >= heap) {
      refuse("new and middle leave no room for the old generation. Lower them, or raise heap.");
    }
    return new Jvm.Trimmed(
        readCompiler(), newBytes, middleBytes, quantities.percentage("threshold", 50));
  }

  private Jvm.Compiler readCompiler() {
    String text = rule.attributes().getOrDefault("compiler", "c2");
    Optional<Jvm.Compiler> found = Jvm.Compiler.named(text);
    if (found.isEmpty()) {
      refuse("compiler cannot be \"" + text + "\". Use c2, c1 or none.");
    }
    return found.orElse(Jvm.Compiler.C2);
  }

  private void refuse(String message) {
    diagnostics.error(rule.place(), message);
  }
}
