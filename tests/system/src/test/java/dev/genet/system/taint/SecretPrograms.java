package dev.genet.system.taint;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes random methods that compute with a secret. None of them throws. */
final class SecretPrograms {
  private static final List<String> NUMBERS =
      List.of(
          "(%n + %n)",
          "(%n * %n)",
          "(%n ^ %n >>> 3)",
          "(%n / (%n | 1))",
          "(int) (%n * 7L << 9)",
          "(int) (%n / 3.0)",
          "(int) (byte) +%n",
          "Math.min(%n, %n)",
          "Integer.bitCount(%n)",
          "array[%n & 7]",
          "array.clone()[2]",
          "Arrays.hashCode(array)",
          "cell.number",
          "shared",
          "list.get(%n & 1)",
          "buffer.getInt(%n & 4)",
          "atomic.get()",
          "atomic.addAndGet(%n)",
          "%s.length()",
          "%s.hashCode()",
          "(int) (%s + \"x\").charAt(0)",
          "first(%n, %n)",
          "operator.applyAsInt(%n)");

  private static final List<String> TEXTS =
      List.of(
          "(%s + %n)",
          "String.valueOf(%n)",
          "Integer.toHexString(%n)",
          "new StringBuilder(%s).append(%n).reverse().toString()",
          "cell.text",
          "new String(%s.getBytes())",
          "(%s + \"ab\").substring(1)",
          "list.toString()",
          "Arrays.toString(array)",
          "%s.intern()");

  private static final List<String> ASSIGNMENTS =
      List.of("a = %n;", "b = %n;", "c = %n;", "s = %s;", "t = %s;");

  private static final List<String> STORES =
      List.of(
          "array[%n & 7] = %n;",
          "array[3] = %n;",
          "System.arraycopy(array, 0, array, 1, 5);",
          "Arrays.fill(array, 2, 5, %n);",
          "{ int[] in = array; int by = %n; for (int i = 1; i < 8; i++) { in[i] += in[i - 1] ^ by; } }",
          "cell.number = %n;",
          "cell.text = %s;",
          "shared = %n;",
          "list.set(%n & 1, %n);",
          "buffer.putShort(2, (short) +%n);",
          "atomic.set(%n);");

  private static final List<String> BRANCHES =
      List.of(
          "if (%n > %n) { %b }",
          "if (%n % 2 == 0) { %b } else { %b }",
          "for (int i = %n & 3; i > 0; i--) { %a }",
          "a = %n < 50 ? %n : %n;",
          "switch (%n & 3) { case 0: %a case 1: %a break; default: %a }");

  private static final Pattern STATE =
      Pattern.compile("\\b(secret|[abcst]|array|cell|shared|list|buffer|atomic)\\b");
  private static final Pattern ASSIGNED = Pattern.compile("\\b([abcst]) = ");

  /**
   * @param mayDepend false if nothing that the secret could have touched goes into the result
   */
  record Method(long seed, String body, boolean mayDepend) {}

  private final long seed;
  private final Random random;
  private final boolean branches;

  /** Under a branch they assign only variables: the docs say why no tracker sees the rest. */
  SecretPrograms(long seed, boolean branches) {
    this.seed = seed;
    random = new Random(seed);
    this.branches = branches;
  }

  static String entryClass(List<Method> methods) {
    return """
        import java.nio.ByteBuffer;
        import java.util.*;
        import java.util.concurrent.atomic.AtomicInteger;
        import java.util.function.IntUnaryOperator;
        public class Subject {
          private static int secret;
          private static int shared;
          static class Cell { int number = 1; String text = "cell"; }
          private static int first(int one, int other) { return one; }
          public static Object run(int method, int value) {
            secret = value;
            shared = 0;
            switch (method) { %s default: return null; }
          }
          %s
        }
        """
        .formatted(
            IntStream.range(0, methods.size())
                .mapToObj(i -> "case " + i + ": return m" + i + "();")
                .collect(Collectors.joining("\n")),
            IntStream.range(0, methods.size())
                .mapToObj(i -> "private static Object m" + i + "() {" + methods.get(i).body() + "}")
                .collect(Collectors.joining("\n")));
  }

  Method next() {
    StringBuilder code =
        new StringBuilder(
            """
            int a = secret, b = 2, c = 3; String s = "s", t = "t"; int[] array = new int[8]; Cell cell = new Cell();
            List<Integer> list = new ArrayList<>(Arrays.asList(1, 2)); AtomicInteger atomic = new AtomicInteger();
            IntUnaryOperator operator = x -> x * 3;
            """);
    code.append(
        random.nextBoolean()
            ? "ByteBuffer buffer = ByteBuffer.allocate(8);\n"
            : "ByteBuffer buffer = ByteBuffer.allocateDirect(8);\n");
    Set<String> touched = new HashSet<>(Set.of("secret", "a"));
    for (int i = 0; i < 10; i++) {
      List<String> kind =
          branches && random.nextInt(3) == 0
              ? BRANCHES
              : random.nextBoolean() ? STORES : ASSIGNMENTS;
      String statement = expand(pick(kind), 2);
      follow(statement, kind, touched);
      code.append(statement).append('\n');
    }
    String result = expand(pick(List.of("return %n;", "return %s;")), 2);
    return new Method(seed, code + result, !Collections.disjoint(namesIn(result), touched));
  }

  /** Errs only towards more: an object is touched as a whole, and so is all under a branch. */
  private static void follow(String statement, List<String> kind, Set<String> touched) {
    List<String> names = namesIn(statement);
    List<String> read = kind == ASSIGNMENTS ? names.subList(1, names.size()) : names;
    if (!Collections.disjoint(read, touched)) {
      if (kind != BRANCHES) {
        touched.add(names.get(0));
      }
      ASSIGNED.matcher(statement).results().forEach(name -> touched.add(name.group(1)));
      if (statement.contains("addAndGet")) {
        touched.add("atomic");
      }
    } else if (kind == ASSIGNMENTS) {
      touched.remove(names.get(0));
    }
  }

  private static List<String> namesIn(String code) {
    return STATE.matcher(code).results().map(MatchResult::group).toList();
  }

  private String expand(String template, int depth) {
    return template.matches(".*%[nsab].*")
        ? expand(template.replaceFirst("%[nsab]", partFor(template, depth)), depth)
        : template;
  }

  private String partFor(String template, int depth) {
    boolean leaf = depth <= 0 || random.nextInt(3) == 0;
    return switch (template.replaceFirst(".*?%([nsab]).*", "$1")) {
      case "n" ->
          leaf
              ? pick(List.of("a", "b", "c", "secret", "5", "60"))
              : expand(pick(NUMBERS), depth - 1);
      case "s" -> leaf ? pick(List.of("s", "t", "\"é\"")) : expand(pick(TEXTS), depth - 1);
      case "a" -> expand(pick(ASSIGNMENTS), 0);
      default -> expand(pick(leaf ? ASSIGNMENTS : BRANCHES), depth - 1);
    };
  }

  private String pick(List<String> choices) {
    String choice = choices.get(random.nextInt(choices.size()));
    return branches && choice.contains("addAndGet") ? pick(choices) : choice;
  }
}
