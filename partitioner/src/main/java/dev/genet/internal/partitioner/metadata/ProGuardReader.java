package dev.genet.internal.partitioner.metadata;

import dev.genet.internal.model.code.MethodInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;

/**
 * Reads the {@code -keep} and {@code -if} options of a file for ProGuard or R8, and passes over the
 * others.
 */
final class ProGuardReader {
  private static final Pattern TOKEN =
      Pattern.compile("#.*|\\R|'[^'\\n]*'|\"[^\"\\n]*\"|[{}();,!@]|[^\\s{}();,!@#'\"]+");
  private static final Map<String, ProGuardRule.Kind> KINDS =
      Map.of(
          "-keep", ProGuardRule.Kind.CLASSES,
          "-keepclassmembers", ProGuardRule.Kind.MEMBERS,
          "-keepclasseswithmembers", ProGuardRule.Kind.CLASSES_WITH_MEMBERS);
  private static final Map<String, Integer> FLAGS =
      Map.ofEntries(
          Map.entry("public", Opcodes.ACC_PUBLIC),
          Map.entry("protected", Opcodes.ACC_PROTECTED),
          Map.entry("private", Opcodes.ACC_PRIVATE),
          Map.entry("static", Opcodes.ACC_STATIC),
          Map.entry("final", Opcodes.ACC_FINAL),
          Map.entry("abstract", Opcodes.ACC_ABSTRACT),
          Map.entry("volatile", Opcodes.ACC_VOLATILE),
          Map.entry("transient", Opcodes.ACC_TRANSIENT),
          Map.entry("synchronized", Opcodes.ACC_SYNCHRONIZED),
          Map.entry("native", Opcodes.ACC_NATIVE),
          Map.entry("strictfp", Opcodes.ACC_STRICT),
          Map.entry("synthetic", Opcodes.ACC_SYNTHETIC),
          Map.entry("bridge", Opcodes.ACC_BRIDGE),
          Map.entry("varargs", Opcodes.ACC_VARARGS),
          Map.entry("interface", Opcodes.ACC_INTERFACE),
          Map.entry("enum", Opcodes.ACC_ENUM),
          Map.entry("class", 0));
  private static final Set<String> KINDS_OF_CLASS = Set.of("class", "interface", "enum");

  private record Token(String text, int line) {}

  private final Queue<Token> tokens = new ArrayDeque<>();
  private int line = 1;

  private ProGuardReader(String text) {
    for (String token : TOKEN.matcher(text).results().map(MatchResult::group).toList()) {
      if (token.matches("\\R")) {
        line++;
      } else if (!token.startsWith("#")) {
        tokens.add(new Token(token.replaceAll("['\"]", ""), line));
      }
    }
  }

  static void read(String text, String source, Consumer<KeepRule> rules) {
    ProGuardReader reader = new ProGuardReader(text);
    ClassSpecification condition = null;
    while (!reader.tokens.isEmpty()) {
      String option = reader.next();
      int start = reader.line;
      ProGuardRule.Kind kind = KINDS.get(option);
      if (!option.startsWith("-")) {
        throw reader.expected("an option", option);
      } else if (option.equals("-if")) {
        condition = reader.classSpecification();
        continue;
      } else if (kind == null || reader.allowsShrinking()) {
        reader.skipOption();
      } else {
        rules.accept(
            new ProGuardRule(kind, condition, reader.classSpecification(), source + ":" + start));
      }
      condition = null;
    }
  }

  private boolean allowsShrinking() {
    boolean allows = false;
    while (skip(",")) {
      allows |= next().equals("allowshrinking");
    }
    return allows;
  }

  private void skipOption() {
    boolean inBraces = false;
    while (!tokens.isEmpty() && (inBraces || !peek().startsWith("-"))) {
      String token = next();
      inBraces = token.equals("{") || (inBraces && !token.equals("}"));
    }
  }

  private ClassSpecification classSpecification() {
    Modifiers modifiers = modifiers(true);
    List<ClassSpecification.Name> names = names();
    ClassSpecification supertype =
        skip("extends") || skip("implements")
            ? new ClassSpecification(modifiers(false), names(), null, List.of())
            : null;
    List<MemberSpecification> members = new ArrayList<>();
    if (skip("{")) {
      while (!skip("}")) {
        members.add(member());
      }
    }
    return new ClassSpecification(modifiers, names, supertype, members);
  }

  /** Those of a class end in a word such as {@code class}. */
  private Modifiers modifiers(boolean ofClass) {
    int required = 0;
    int forbidden = 0;
    List<Wildcards> annotations = new ArrayList<>();
    while (FLAGS.containsKey(peek()) || peek().matches("[!@]")) {
      boolean negated = skip("!");
      boolean annotation = skip("@");
      String word = next();
      if (annotation && !word.equals("interface")) {
        annotations.add(new Wildcards(word, false));
        continue;
      }
      Integer flag = annotation ? Integer.valueOf(Opcodes.ACC_ANNOTATION) : FLAGS.get(word);
      if (flag == null) {
        throw expected("a modifier", word);
      }
      required |= negated ? 0 : flag;
      forbidden |= negated ? flag : 0;
      if (KINDS_OF_CLASS.contains(word)) {
        return new Modifiers(required, forbidden, annotations);
      }
    }
    if (ofClass) {
      throw expected("class, interface or enum", next());
    }
    return new Modifiers(required, forbidden, annotations);
  }

  private List<ClassSpecification.Name> names() {
    List<ClassSpecification.Name> names = new ArrayList<>();
    do {
      boolean excluded = skip("!");
      String name = next();
      names.add(
          new ClassSpecification.Name(
              new Wildcards(name.equals("*") ? "**" : name, false), excluded));
    } while (skip(","));
    return names;
  }

  private MemberSpecification member() {
    Modifiers modifiers = modifiers(false);
    String first = next();
    MemberSpecification member;
    if (peek().equals(";")) {
      if (!first.matches("\\*|<fields>|<methods>")) {
        throw expected("a type and a name", first);
      }
      member =
          new MemberSpecification(
              modifiers, !first.equals("<methods>"), !first.equals("<fields>"), null, null, null);
    } else if (peek().equals("(")) {
      // A constructor may also go by the name of its class.
      member =
          new MemberSpecification(
              modifiers,
              false,
              true,
              null,
              new Wildcards(
                  first.equals(MethodInfo.INITIALIZER) ? first : MethodInfo.CONSTRUCTOR, false),
              parameters());
    } else {
      String name = next();
      boolean isMethod = peek().equals("(");
      Wildcards type =
          name.equals(MethodInfo.CONSTRUCTOR)
              ? null
              : new Wildcards(first.equals("*") ? "***" : first, true);
      member =
          new MemberSpecification(
              modifiers,
              !isMethod,
              isMethod,
              type,
              new Wildcards(name, false),
              isMethod ? parameters() : null);
    }
    String end = next();
    if (!end.equals(";")) {
      throw expected(";", end);
    }
    return member;
  }

  private Wildcards parameters() {
    StringBuilder types = new StringBuilder();
    for (String token = next(); !token.equals(")"); token = next()) {
      types.append(token.matches("[(,]") ? "" : token + ",");
    }
    return new Wildcards(types.toString(), true);
  }

  private String peek() {
    return tokens.isEmpty() ? "" : tokens.element().text();
  }

  private boolean skip(String token) {
    return peek().equals(token) && !next().isEmpty();
  }

  private String next() {
    if (tokens.isEmpty()) {
      throw new IllegalArgumentException("it ends within a rule");
    }
    line = tokens.element().line();
    return tokens.remove().text();
  }

  private IllegalArgumentException expected(String wanted, String found) {
    return new IllegalArgumentException(
        "line " + line + " has " + found + " in place of " + wanted);
  }
}
