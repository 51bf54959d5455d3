package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.base.Watch;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.rules.Grammar;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.model.rules.Statement;
import java.util.List;
import java.util.stream.Stream;

/** The statements of {@code shredding.txt}, whose head explains the verbs and conditions. */
public final class ShreddingRules {
  /** Before the class and the method that {@code watch} and {@code simplify} call. */
  static final String HOOKS = Watch.class.getPackageName() + ".";

  /** After a name that only some builds of the JDK have. */
  public static final String OPTIONAL = "?";

  /** Between the names of conditions that must all hold. */
  static final String AND = "&";

  private static final Grammar GRAMMAR =
      new Grammar(
          "layout CLASS... [if CONDITION...]",
          "initialize CLASS... [if CONDITION...]",
          "make CLASS... [if CONDITION...]",
          "throw CLASS... [if CONDITION...]",
          "load CLASS... [if CONDITION...]",
          "serialize CLASS... [if CONDITION...]",
          "whole CLASS...",
          "use NAME... [if CONDITION...]",
          "run METHOD...",
          "name NAME... [if CONDITION...]",
          "bundle NAME... [if CONDITION...]",
          "file NAME... [if CONDITION...]",
          "modes all [if CONDITION...]",
          "remake all [if CONDITION...]",
          "deserialize all if CONDITION...",
          "close NAME... [unless CONDITION...]",
          "cut METHOD NAME... [unless CONDITION...]",
          "simplify HOOK METHOD... [unless CONDITION...]",
          "besides NAME METHOD USE...",
          "null NAME... [unless CONDITION...]",
          "false NAME... [unless CONDITION...]",
          "varies NAME...",
          "borrow NAME...",
          "escape CLASS...",
          "pure MODULE...",
          "table PREFIX...",
          "define NAME if CONDITION...",
          "plain PACKAGE...",
          "watch HOOK METHOD...");

  private final List<Statement> statements;

  public ShreddingRules(JdkTarget target) {
    statements = GRAMMAR.read(target.shreddingRules());
  }

  ShreddingRules(String text) {
    statements = GRAMMAR.parse("shredding.txt", text);
  }

  public List<Statement> statements() {
    return statements;
  }

  public Stream<Statement> withVerb(String verb) {
    return statements.stream().filter(statement -> statement.verb().equals(verb));
  }

  /** Without the marks of those that are optional. */
  public List<String> subjectsOf(String verb) {
    return withVerb(verb)
        .flatMap(statement -> statement.subjects().stream())
        .map(subject -> subject.replace(OPTIONAL, ""))
        .toList();
  }

  /** Such a condition is decided before the JDK is analysed. */
  public static boolean isAboutApplication(String condition) {
    return condition.contains(":");
  }

  /** What a subject or a condition names. */
  static List<Item> itemsOf(Program program, String word) {
    return NamePattern.parse(word, "").stream()
        .flatMap(pattern -> pattern.itemsIn(program, program.jdk()::classNames).stream())
        .toList();
  }
}
