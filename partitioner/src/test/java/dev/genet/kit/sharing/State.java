package dev.genet.kit.sharing;

import java.util.List;
import java.util.stream.Stream;

/**
 * Something mutable that counts how often it was changed.
 *
 * @param change a statement that changes {@code s}, and may use a {@code key} that is new each time
 * @param count an expression of {@code s}
 * @param stubbable whether a stub can stand in for it, as it is used
 */
record State(
    String type,
    String classes,
    String made,
    String change,
    String count,
    boolean threadSafe,
    boolean stubbable) {

  private static final String METHODS =
      "{ private int n; public synchronized void add() { n++; } public synchronized int size() { return n; } }";

  private static final List<State> COUNTED_DIRECTLY =
      List.of(
          own("class $State " + METHODS, true, true),
          own("class $State " + METHODS.replace("synchronized", ""), false, true),
          own("final class $State " + METHODS, true, false),
          own("class $State " + METHODS.replace("public", "final"), true, false),
          own("class $Base " + METHODS + " class $State extends $Base {}", true, true),
          new State(
              "$State", "class $State { int n; }", "new $State()", "s.n++;", "s.n", false, false),
          new State("int[]", "", "new int[1]", "s[0]++;", "s[0]", false, false),
          collection("List", "new ArrayList<Integer>()", false),
          collection("ArrayList", "new ArrayList<Integer>()", false),
          collection("Set", "new TreeSet<Integer>()", false),
          collection("Deque", "new ArrayDeque<Integer>()", false),
          collection("List", "Collections.synchronizedList(new ArrayList<Integer>())", true),
          collection("Set", "Collections.synchronizedSet(new HashSet<Integer>())", true),
          collection("Collection", "new Vector<Integer>()", true),
          collection("List", "new CopyOnWriteArrayList<Integer>()", true),
          collection("Set", "ConcurrentHashMap.<Integer>newKeySet()", true),
          collection("Queue", "new ConcurrentLinkedQueue<Integer>()", true),
          collection("BlockingQueue", "new LinkedBlockingQueue<Integer>()", true),
          map("Map", "new HashMap<Integer, String>()", false),
          map("Map", "Collections.synchronizedMap(new LinkedHashMap<Integer, String>())", true),
          map("Map", "new ConcurrentHashMap<Integer, String>()", true),
          map("ConcurrentHashMap", "new ConcurrentHashMap<Integer, String>()", true),
          new State(
              "AtomicInteger",
              "",
              "new AtomicInteger()",
              "s.incrementAndGet();",
              "s.get()",
              true,
              false),
          new State(
              "StringBuffer",
              "",
              "new StringBuffer()",
              "s.append('x');",
              "s.length()",
              true,
              false),
          new State("BitSet", "", "new BitSet()", "s.set(key);", "s.cardinality()", false, true),
          collection("List", "new ArrayList<Integer>()", false).behindAnInterface());

  /** Those, and the collections again with a count that takes a stream. */
  static final List<State> ALL =
      Stream.concat(
              COUNTED_DIRECTLY.stream(),
              COUNTED_DIRECTLY.stream()
                  .filter(state -> state.change().equals("s.add(key);"))
                  // A synchronized wrapper does not lock for its streams.
                  .filter(state -> !state.made().matches(".*(synchronized|Vector).*"))
                  // A stub of the class ArrayList, which another form may ask for, has no streams.
                  .filter(state -> !state.made().startsWith("new ArrayList"))
                  .map(state -> state.countedBy("(int) s.stream().filter(i -> i >= 0).count()")))
          .toList();

  private State countedBy(String other) {
    return new State(type, classes, made, change, other, threadSafe, stubbable);
  }

  private static State own(String classes, boolean threadSafe, boolean stubbable) {
    return new State(
        "$State", classes, "new $State()", "s.add();", "s.size()", threadSafe, stubbable);
  }

  private static State collection(String type, String made, boolean threadSafe) {
    return new State(type + "<Integer>", "", made, "s.add(key);", "s.size()", threadSafe, true);
  }

  private static State map(String type, String made, boolean threadSafe) {
    return new State(
        type + "<Integer, String>", "", made, "s.put(key, \"\");", "s.size()", threadSafe, true);
  }

  /** The change to the source that Genet names where no stub can stand in. */
  State behindAnInterface() {
    String wrapper =
        """
         interface $Port { void change(int key); int count(); }
        class $Adapter implements $Port { private final %s s = %s;
          public synchronized void change(int key) { %s } public synchronized int count() { return %s; } }"""
            .formatted(type, made, change, count);
    return new State(
        "$Port", classes + wrapper, "new $Adapter()", "s.change(key);", "s.count()", true, true);
  }
}
