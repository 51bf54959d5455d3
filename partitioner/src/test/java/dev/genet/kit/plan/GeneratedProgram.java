package dev.genet.kit.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A program that builds a random object graph for each of its entry methods, by random means. Each
 * leaf has a class of its own, so that a flow which the analysis misses shows as a refusal.
 */
public final class GeneratedProgram {
  /**
   * Expressions that hold {@code $1} and perhaps {@code $2}. {@code #} is a number of their own.
   */
  private static final List<String> HOLDERS =
      List.of(
          "new Box#($1, $2)",
          "new Box#(null, null).with($1)",
          "new Pair#($1, $2)",
          "new Object[] {$1, $2}",
          "new Object[][] {{$1}, {}}",
          "List.of($1, $2)",
          "Map.of(\"key\", $1)",
          "Optional.of($1)",
          "Collections.singletonMap($1, $2)",
          "Arrays.<Object>asList($1, $2)",
          "new ArrayList<Object>(List.of($1))",
          "new LinkedList<Object>(List.of($1, $2)).subList(0, 2)",
          "Collections.unmodifiableList(new Bag#($1))",
          "new TreeMap<String, Object>(Map.of(\"key\", $1))",
          "new TreeMap<String, Object>(Map.of(\"key\", $1)).descendingMap()",
          "new AbstractMap.SimpleEntry<>($1, $2)",
          "List.of($1, $2).toArray()",
          "Stream.<Object>of($1, $2).collect(Collectors.toList())",
          "Stream.<Object>of($1).collect(Collectors.groupingBy(any -> 1))",
          "Stream.<Object>of($1).collect(Collectors.toMap(any -> 1, Function.identity()))",
          "Stream.<Object>of($1).collect(Collectors.toCollection(LinkedHashSet::new))",
          "Stream.<Object>of($1).toArray(Object[]::new)",
          "run#(() -> { List<Object> l# = new ArrayList<>(); l#.listIterator().add($1); return l#; })",
          "run#(() -> { List<Object> l# = new ArrayList<>(); Collections.addAll(l#, $1, $2); return l#; })",
          "run#(() -> { List<Object> l# = new Vector<>(List.of(1)); l#.replaceAll(old# -> $1); return l#; })",
          "run#(() -> { Object[] a# = {1}; Arrays.asList(a#).set(0, $1); return a#; })",
          "run#(() -> { Object[] a# = {1}; System.arraycopy(new Object[] {$1}, 0, a#, 0, 1); return a#; })",
          "run#(() -> { Map<Integer, Object> m# = new HashMap<>(Map.of(1, 1));"
              + " for (var e# : m#.entrySet()) e#.setValue($1); return m#; })",
          "run#(() -> { Map<Integer, List<Object>> m# = new ConcurrentHashMap<>();"
              + " m#.computeIfAbsent(1, k# -> new ArrayList<>()).add($1); return m#; })",
          "run#(() -> { Set<Object> s# = new TreeSet<>(new Order#($2)); s#.add($1); return s#; })");

  /** Expressions whose value is {@code $1}, after a detour that the analysis follows. */
  private static final List<String> DETOURS =
      List.of(
          "new Box#($1, null).clone().first",
          "(kept# = $1) == null ? null : kept#",
          "Objects.requireNonNull($1)",
          "new HashMap<String, Object>().getOrDefault(\"key\", $1)",
          "new ArrayDeque<Object>(List.of($1)).pollLast()",
          "new Bag#($1).iterator().next()",
          "new ArrayList<>(new View#($1)).get(0)",
          "new View#($1).stream().findFirst().get()",
          "Map.of(1, $1).values().iterator().next()",
          "Optional.of(1).<Object>map(i# -> $1).orElseThrow()",
          "Stream.of(1).flatMap(i# -> Stream.<Object>of($1)).reduce((a#, b#) -> b#).get()",
          "Function.identity().andThen(Objects::requireNonNull).apply($1)",
          "((Function<Object, Box#>) Box#::new).apply($1).first",
          "((Source#) () -> $1).twice()",
          "new AtomicReference<Object>($1).get()",
          "ThreadLocal.<Object>withInitial(() -> $1).get()",
          "CompletableFuture.<Object>supplyAsync(() -> $1).thenApply(v# -> v#).join()",
          "Arrays.copyOf(new Object[] {$1}, 2)[0]",
          "Collections.max(List.of($1), (a#, b#) -> 0)");

  /** Expressions that hold {@code $1}, or are it, by a way that the analysis cannot follow. */
  private static final List<String> BLIND =
      List.of(
          "new EventObject($1).getSource()",
          "((Carrier#) new AssertionError((Object) new Carrier#($1)).getCause()).load",
          "run#(() -> { try { return Optional.empty().orElseThrow(() -> new Carrier#($1)); } catch (Carrier# c#) { return c#.load; } })",
          "new WeakReference<>(kept# = $1).get()",
          "run#(() -> { Box# b# = new Box#(null, null); ((Box#) new EventObject(b#).getSource()).first = $1; return b#; })",
          "run#(() -> { Box# b# = new Box#(null, null); ((Box#) new EventObject(b#).getSource()).with($1); return b#; })",
          "run#(() -> { List<Object> l# = new ArrayList<>(); Collections.checkedList(l#, Object.class).add($1); return l#; })",
          "run#(() -> { Object[] a# = {1}; java.lang.reflect.Array.set(a#, 0, $1); return a#; })",
          "run#(() -> { Properties p# = new Properties(); p#.put(1, $1); return p#; })",
          "run#(() -> { try { throw new Carrier#($1); } catch (Carrier# c#) { return c#.load; } })",
          "run#(() -> { FutureTask<Object> t# = new FutureTask<>(() -> $1); t#.run(); return t#.get(); })");

  private static final List<String> REFLECTIVE =
      List.of(
          "run#(() -> { Box# b# = new Box#(null, null); Box#.class.getField(\"first\").set(b#, $1); return b#; })",
          "run#(() -> { Box# b# = new Box#(null, null);"
              + " Box#.class.getMethod(\"htiw\".transform(Main::reverse), Object.class).invoke(b#, (Object) $1); return b#; })",
          "run#(() -> Box#.class.getConstructor(Object.class).newInstance((Object) $1))",
          "run#(() -> Class.forName(\"#xoB$niaM\".transform(Main::unhide)).getConstructor(Object.class).newInstance((Object) $1))");

  /** What an expression needs beside it, by the word that shows that it does. */
  private static final Map<String, String> SUPPORT =
      Map.of(
          "Box#",
          """
          public static class Box# implements Cloneable {
            public Object first; Object second;
            public Box#(Object only) { first = only; }
            Box#(Object first, Object second) { this.first = first; this.second = second; }
            public Box# with(Object other) { first = other; return this; }
            public Box# clone() {
              try { return (Box#) super.clone(); } catch (CloneNotSupportedException e) { return null; }
            }
            public String toString() { return "box" + Shown.of(new Object[] {first, second}); }
          }""",
          "Pair#",
          """
          record Pair#(Object right, Object left) {
            public String toString() { return "pair" + Shown.of(new Object[] {right, left}); }
          }""",
          "Bag#",
          "static class Bag# extends ArrayList<Object> { Bag#(Object one) { add(one); } }",
          "View#",
          """
          static class View# extends AbstractList<Object> {
            final Object one;
            View#(Object one) { this.one = one; }
            public Object get(int index) { return one; }
            public int size() { return 1; }
          }""",
          "Order#",
          """
          record Order#(Object mark) implements Comparator<Object> {
            public int compare(Object one, Object other) { return 0; }
          }""",
          "Source#",
          "interface Source# { Object get(); default Object twice() { get(); return get(); } }",
          "Carrier#",
          "static class Carrier# extends Exception { final Object load; Carrier#(Object load) { this.load = load; } }",
          "kept#",
          "static Object kept#;",
          "run#",
          """
          static Object run#(Callable<Object> work) {
            try { return work.call(); } catch (Exception e) { throw new IllegalStateException(e); }
          }""");

  private static final String IMPORTS =
      """
      import java.lang.ref.*; import java.util.*; import java.util.concurrent.*;
      import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.stream.*;
      """;

  /** Prints a graph on either side. */
  private static final String SHOWN =
      IMPORTS
          + """
          class Shown {
            static String of(Object value) {
              if (value instanceof Object[] array) return of(Arrays.asList(array));
              if (value instanceof Optional<?> optional) return "optional" + of(optional.get());
              if (value instanceof Map<?, ?> map) return of(map.entrySet());
              if (value instanceof Map.Entry<?, ?> entry) return of(entry.getKey()) + "=" + of(entry.getValue());
              if (!(value instanceof Collection<?> all)) return String.valueOf(value);
              StringBuilder text = new StringBuilder("[");
              for (Object element : all) text.append(of(element)).append(' ');
              return text + "]";
            }
          }""";

  /** What a program may do, beyond building graphs in plain sight. */
  public enum Means {
    PLAIN,
    THROUGH_THE_JDK,
    REFLECTION
  }

  private final Random random;
  private final List<String> forms;
  private final StringBuilder members = new StringBuilder();
  private final List<String> graphs = new ArrayList<>();
  private final BitSet obscured = new BitSet();
  private int numbers;

  /**
   * Each door's graph begins with the next form, and goes on with random ones. Successive seeds
   * take up the forms where the last left off, so that a run of them has every form at the top.
   */
  public GeneratedProgram(int seed, Means means, int doors) {
    random = new Random(new SplittableRandom(seed).nextLong());
    forms = formsOf(means);
    for (int door = 0; door < doors; door++) {
      graphs.add(expand(forms.get((seed * doors + door) % forms.size()), random.nextInt(3)));
    }
  }

  /** With as many entry methods as it takes to use each form. */
  public static GeneratedProgram withEveryForm(int seed, Means means) {
    return new GeneratedProgram(seed, means, formsOf(means).size());
  }

  private static List<String> formsOf(Means means) {
    List<String> forms = new ArrayList<>(HOLDERS);
    forms.addAll(DETOURS);
    forms.addAll(means == Means.PLAIN ? List.of() : BLIND);
    forms.addAll(means == Means.REFLECTION ? REFLECTIVE : List.of());
    return forms;
  }

  public int doors() {
    return graphs.size();
  }

  /**
   * Whether the door's graph is built only in ways that the analysis follows. Making a class whose
   * name is unknown may call any constructor, and so reaches into every graph.
   */
  public boolean isInPlainSight(int door) {
    return !obscured.get(door) && graphs.stream().noneMatch(graph -> graph.contains("forName"));
  }

  public String[] sources() {
    return sources(SHOWN);
  }

  /**
   * The graphs then pass through no common method, where the analysis would merge them, so that one
   * door's widening cannot spread to another.
   */
  public String[] sourcesThatShowNothing() {
    return sources("class Shown { static String of(Object value) { return \"\"; } }");
  }

  private String[] sources(String shown) {
    String doors =
        IntStream.range(0, doors())
            .mapToObj(
                door -> "String door%d(Object input) { return Shown.of(input); }".formatted(door))
            .collect(Collectors.joining("\n"));
    return new String[] {
      main(graphs),
      shown,
      "class Console { static void print(Object line) { System.out.println(line); } }",
      "class Vault { String other(Object input) { return \"\"; }\n" + doors + "}"
    };
  }

  /**
   * The same host, but for one leaf of each graph, which is of the class that another door takes.
   */
  public String changedHost() {
    Pattern leaf = Pattern.compile("new Leaf\\d+");
    return main(
        graphs.stream()
            .map(
                graph -> {
                  List<String> leaves =
                      leaf.matcher(graph).results().map(MatchResult::group).toList();
                  return graph.replace(
                      leaves.get(random.nextInt(leaves.size())) + "(", "new Stranger(");
                })
            .toList());
  }

  private String main(List<String> arguments) {
    String calls =
        IntStream.range(0, doors())
            .mapToObj(
                door ->
                    """
                    try { Console.print(vault.door%d(%s)); }
                    catch (RuntimeException e) { Console.print(e); }
                    """
                        .formatted(door, arguments.get(door)))
            .collect(Collectors.joining());
    return IMPORTS
        + """
        public class Main {
          record Stranger() {}
          static String reverse(String text) { return new StringBuilder(text).reverse().toString(); }
          static String unhide(String text) { return "Main$Box" + text.replaceAll("\\\\D", ""); }
          %s
          public static void main(String[] args) {
            Vault vault = new Vault();
            vault.other(new Stranger());
            %s
          }
        }"""
            .formatted(members, calls);
  }

  private String expand(String form, int depth) {
    if (BLIND.contains(form) || REFLECTIVE.contains(form)) {
      obscured.set(graphs.size());
    }
    String number = Integer.toString(numbers++);
    SUPPORT.entrySet().stream()
        .filter(
            support ->
                form.contains(support.getKey())
                    || (form.contains("#xoB") && support.getKey().equals("Box#")))
        .map(support -> support.getValue().replace("#", number))
        .sorted()
        .forEach(member -> members.append(member).append('\n'));
    String expression = form.replace("#", number);
    for (String hole : List.of("$1", "$2")) {
      if (expression.contains(hole)) {
        String part =
            depth == 0 ? leaf() : expand(forms.get(random.nextInt(forms.size())), depth - 1);
        expression = expression.replace(hole, "((Object) (" + part + "))");
      }
    }
    return expression;
  }

  private String leaf() {
    members.append("record Leaf").append(numbers).append("() {}\n");
    return "new Leaf" + numbers++ + "()";
  }
}
