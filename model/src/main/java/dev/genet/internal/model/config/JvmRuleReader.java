package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.JdkImage;
import java.util.List;
import java.util.Optional;

/** Reads the {@code Jvm} rule. */
final class JvmRuleReader {
  private static final List<String> OF_TRIMMED = List.of("compiler", "new", "middle", "threshold");

  private final Rule rule;
  private final Diagnostics diagnostics;
  private final Quantities quantities;

  JvmRuleReader(Rule rule, Diagnostics diagnostics) {
    this.rule = rule;
    this.diagnostics = diagnostics;
    quantities = new Quantities(rule, diagnostics);
  }

  Jvm read(JdkImage jdk) {
    boolean trimmed = rule.text().equalsIgnoreCase("trimmed");
    if (rule.text().matches("(?i)(stock)?")) {
      OF_TRIMMED.stream()
          .filter(rule.attributes()::containsKey)
          .forEach(
              name ->
                  refuse(name + " is for <Jvm>trimmed</Jvm>. Use that, or remove it. [GEN141]"));
    } else if (!trimmed) {
      refuse("<Jvm> cannot be \"" + rule.text() + "\". Use stock or trimmed. [GEN104]");
    }
    Defaults defaults = Defaults.read(rule, jdk, diagnostics);
    long heap = quantities.number("heap");
    int threads = (int) quantities.number("threads");
    return new Jvm(
        heap, threads, quantities.number("stack"), defaults, trimmed ? readTrimmed(heap) : null);
  }

  private Jvm.Trimmed readTrimmed(long heap) {
    long newBytes = quantities.number("new");
    long middleBytes = quantities.number("middle");
    if (newBytes + middleBytes >= heap) {
      refuse(
          "new and middle leave no room for the old generation. Lower them, or raise heap. [GEN142]");
    }
    return new Jvm.Trimmed(
        readCompiler(), newBytes, middleBytes, (int) quantities.number("threshold"));
  }

  private Jvm.Compiler readCompiler() {
    String text = rule.valueOf("compiler");
    Optional<Jvm.Compiler> found = Jvm.Compiler.named(text);
    if (found.isEmpty()) {
      refuse("compiler cannot be \"" + text + "\". Use c2, c1 or none. [GEN104]");
    }
    return found.orElse(Jvm.Compiler.C2);
  }

  private void refuse(String message) {
    diagnostics.error(rule.place(), message);
  }
}
