package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.rules.Grammar;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.model.rules.Statement;
import java.util.List;

/** Reads {@code shredding.txt}, whose head explains the verbs and conditions. */
final class JdkRules {
  private static final Grammar GRAMMAR =
      new Grammar(
          "layout CLASS... [if CONDITION...]",
          "initialize CLASS... [if CONDITION...]",
          "make CLASS... [if CONDITION...]",
          "throw CLASS... [if CONDITION...]",
          "load CLASS... [if CONDITION...]",
          "serialize CLASS... [if CONDITION...]",
          "use NAME... [if CONDITION...]",
          "name NAME... [if CONDITION...]",
          "bundle NAME... [if CONDITION...]",
          "file NAME... [if CONDITION...]",
          "modes all [if CONDITION...]",
          "remake all [if CONDITION...]",
          "deserialize all [if CONDITION...]",
          "close NAME... [unless CONDITION...]",
          "null NAME... [unless CONDITION...]",
          "false NAME... [unless CONDITION...]",
          "varies NAME... [unless CONDITION...]",
          "table PREFIX...",
          "define NAME if CONDITION...",
          "plain PACKAGE...",
          "watch HOOK METHOD...");

  private JdkRules() {}

  static List<Statement> readAll() {
    return GRAMMAR.read(dev.genet.internal.model.classpath.JdkTarget.JDK_17.shreddingRules());
  }

  /** What a subject or a condition names. */
  static List<Item> itemsOf(Program program, String word) {
    return NamePattern.parse(word, "").stream()
        .flatMap(pattern -> pattern.itemsIn(program, program.jdk()::classNames).stream())
        .toList();
  }
}
