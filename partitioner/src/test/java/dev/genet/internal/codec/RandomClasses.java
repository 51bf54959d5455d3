package dev.genet.internal.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The source of a program that passes classes and records with random fields. {@code Main.make}
 * gives a random instance of each, by its number.
 */
final class RandomClasses {
  private static final int PLAIN_CLASSES = 10;
  private static final int RECORDS = 8;

  /** More than a codec has constants for, and than one constant can name. */
  private static final int WIDE = 300;

  /** Each type, with an expression for a value of it. */
  private static final List<Map.Entry<String, String>> TYPES =
      List.of(
          Map.entry("boolean", "r.nextBoolean()"),
          Map.entry("byte", "(byte) r.nextInt()"),
          Map.entry("char", "(char) r.nextInt()"),
          Map.entry("short", "(short) r.nextInt()"),
          Map.entry("int", "r.nextInt()"),
          Map.entry("long", "r.nextLong()"),
          Map.entry("float", "Float.intBitsToFloat(r.nextInt() | (r.nextInt(2) * 0x7fc00000))"),
          Map.entry("double", "Double.longBitsToDouble(r.nextLong())"),
          Map.entry("String", "Integer.toString(r.nextInt())"),
          Map.entry("int[]", "new int[r.nextInt(3)]"),
          Map.entry("Tint", "Tint.values()[r.nextInt(2)]"),
          Map.entry("Object", "any.get()"),
          Map.entry("Object", "any.get()"));

  private static final List<String> MODIFIERS =
      List.of("", "private", "final", "private final", "transient", "volatile", "protected");

  private static final String NO_TRACE = "setStackTrace(new StackTraceElement[0]);";

  /** A superclass in the JDK, how a constructor begins, and overrides that no codec may run. */
  private record Parent(String type, String start, String overrides) {}

  private static final List<Parent> PARENTS =
      List.of(
          new Parent("Exception", "super(\"why\");" + NO_TRACE, ""),
          new Parent(
              "IllegalStateException",
              "super(\"why\"); super.initCause(new Error(\"how\")); getCause()."
                  + NO_TRACE
                  + NO_TRACE,
              "public String getMessage() { throw new Error(); }"
                  + " public Throwable initCause(Throwable c) { throw new Error(); }"),
          new Parent(
              "java.sql.SQLException", "super(\"why\", \"S1\", r.nextInt());" + NO_TRACE, ""),
          new Parent("java.text.ParseException", "super(\"why\", r.nextInt());" + NO_TRACE, ""),
          new Parent("ArrayList<Object>", "add(any.get());", ""),
          new Parent(
              "ArrayDeque<Object>",
              "addLast(\"one\");",
              "public boolean add(Object o) { throw new Error(); }"
                  + " public Iterator<Object> iterator() { throw new Error(); }"),
          new Parent("HashMap<Object, Object>", "put(\"key\", any.get());", ""),
          new Parent(
              "LinkedHashMap<Object, Object>",
              "super(4, 1, true); super.put(\"b\", any.get()); super.put(\"a\", 1);",
              "public Object put(Object k, Object v) { throw new Error(); }"
                  + " public Object clone() { throw new Error(); }"),
          new Parent("TreeSet<Object>", "add(\"b\"); add(\"a\");", ""),
          new Parent("Properties", "setProperty(\"key\", \"value\");", ""),
          new Parent("java.util.concurrent.ConcurrentHashMap<Object, Object>", "put(1, 2);", ""),
          new Parent("java.util.concurrent.LinkedBlockingQueue<Object>", "super(3); add(1);", ""),
          new Parent("AbstractMap.SimpleEntry<Object, Object>", "super(\"key\", any.get());", ""),
          new Parent(
              "AbstractMap.SimpleEntry<Object, Object>",
              "super(\"key\", any.get());",
              "public Object getValue() { throw new Error(); }"),
          new Parent(
              "AbstractList<Object>",
              "",
              "public Object get(int i) { return i; } public int size() { return 1; }"),
          new Parent(
              "java.io.Writer",
              "",
              "public void write(char[] c, int o, int n) {} public void flush() {}"
                  + " public void close() {} public String toString() { return \"\" + (lock == this); }"));

  private final Random random;
  private final List<String> declarations = new ArrayList<>();
  private final List<String> makers = new ArrayList<>();

  RandomClasses(long seed) {
    random = new Random(seed);
    for (int i = 0; i < PLAIN_CLASSES; i++) {
      boolean extendsOne = i > 0 && random.nextBoolean();
      Parent parent =
          extendsOne
              ? new Parent("Type" + random.nextInt(i), "super(r, any);", "")
              : new Parent("Object", "", "");
      addClass(parent, "f", random.nextInt(20));
    }
    PARENTS.forEach(parent -> addClass(parent, "f", random.nextInt(4)));
    addClass(new Parent("Object", "", ""), "f".repeat(70), WIDE);
    IntStream.range(0, RECORDS).forEach(i -> addRecord(2 * i));
  }

  int count() {
    return makers.size();
  }

  String source() {
    return """
        import java.util.*;
        import java.util.function.*;
        public class Main {
          private enum Tint { DARK, LIGHT { } }
          %s
          public static Object make(int number, Random r, Supplier<Object> any) {
            switch (number) { %s }
            throw new IllegalArgumentException();
          }
          public static void main(String[] a) {
            Vault.take(make(a.length, new Random(), () -> null));
          }
        }
        class Vault {
          static Object take(Object any) {
            if (any instanceof Throwable t) return t.initCause(new Error(t.getMessage()));
            if (any instanceof Collection c) return c.add(c.iterator());
            if (any instanceof HashMap m) return m.put(m.clone(), any);
            return any instanceof Map.Entry e ? e.getValue() : any;
          }
        }
        """
        .formatted(String.join("\n", declarations), String.join("\n", makers));
  }

  /** Names repeat between a class and its superclass, and sort otherwise than they are declared. */
  private void addClass(Parent parent, String prefix, int fields) {
    StringBuilder members = new StringBuilder();
    StringBuilder stores = new StringBuilder();
    for (int i = fields; i > 0; i--) {
      Map.Entry<String, String> type = pick(TYPES);
      members.append("%s %s %s%d; ".formatted(pick(MODIFIERS), type.getKey(), prefix, i));
      stores.append("this.%s%d = %s; ".formatted(prefix, i, type.getValue()));
    }
    add(
        "static class Type%1$d extends %2$s { %3$s Type%1$d(Random r, Supplier<Object> any) { %4$s %5$s } %6$s }"
            .formatted(count(), parent.type(), members, parent.start(), stores, parent.overrides()),
        "r, any");
  }

  private void addRecord(int components) {
    List<Map.Entry<String, String>> types =
        IntStream.range(0, components).mapToObj(i -> pick(TYPES)).toList();
    String header =
        IntStream.range(0, components)
            .mapToObj(i -> types.get(i).getKey() + " c" + (components - i))
            .collect(Collectors.joining(", "));
    add(
        "private record Type%d(%s) {}".formatted(count(), header),
        types.stream().map(Map.Entry::getValue).collect(Collectors.joining(", ")));
  }

  private void add(String declaration, String arguments) {
    declarations.add(declaration);
    makers.add("case %1$d: return new Type%1$d(%2$s);".formatted(count(), arguments));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
