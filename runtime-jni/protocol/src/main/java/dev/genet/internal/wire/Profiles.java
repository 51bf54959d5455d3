package dev.genet.internal.wire;

import java.util.Arrays;

/**
 * Which classes may stand at each path of each entry method's input, as one finite automaton. A
 * state is a place in an input. It permits some classes, each by a rule that gives the states of
 * that object's references.
 */
public final class Profiles {
  /**
   * The table's path in enclave.jar. The host has a copy only if it keeps objects, to tell which.
   */
  public static final String RESOURCE = "META-INF/genet/profiles.bin";

  /** Stands, among a state's class numbers, for each array that has no rule of its own there. */
  public static final int ANY_ARRAY = -1;

  private static final int VERSION = 3;

  /** Where an input begins: a receiver, a parameter or a shared static. */
  public static final class Root {
    /** The method or field, as an {@code Allow} rule names it. */
    public final String member;

    public final String name;
    public final int state;

    public Root(String member, String name, int state) {
      this.member = member;
      this.name = name;
      this.state = state;
    }
  }

  /** The classes of one place, each with the number of its rule. */
  public static final class State {
    public final int[] classes;
    private final int[] rules;

    /** An open hash table of pairs: a class, and one more than its rule. */
    private final int[] table;

    public State(int[] classes, int[] rules) {
      this.classes = classes;
      this.rules = rules;
      table = new int[8 * Integer.highestOneBit(classes.length + 1)];
      for (int i = 0; i < classes.length; i++) {
        int slot = slotOf(classes[i]);
        table[slot] = classes[i];
        table[slot + 1] = rules[i] + 1;
      }
    }

    /** Returns -1 for a class that may not stand here. */
    public int ruleOf(int untrustedClass) {
      return table[slotOf(untrustedClass) + 1] - 1;
    }

    private int slotOf(int number) {
      int mask = table.length - 2;
      int slot = ((number * 0x9E3779B9) >>> 12) & mask;
      while (table[slot] != number && table[slot + 1] != 0) {
        slot = (slot + 2) & mask;
      }
      return slot;
    }
  }

  /**
   * An object's references are some {@code first} ones, then any number of rounds of the {@code
   * repeated} ones (one or two), then its fields. Each of these steps has a label for paths, and a
   * state.
   */
  public static final class Rule {
    public final int first;
    public final int repeated;
    public final String[] labels;
    public final int[] states;

    /** The numbers, in order, of the {@link Boundary#constants} that the object may be. */
    public final int[] constants;

    /** For a stub, one for each of its methods. Its steps are then those of the answers. */
    public final Answer[] answers;

    public Rule(
        int first,
        int repeated,
        String[] labels,
        int[] states,
        Answer[] answers,
        int... constants) {
      this.answers = answers;
      this.constants = constants;
      this.first = first;
      this.repeated = repeated;
      this.labels = labels;
      this.states = states;
    }

    /** The step that one of an object's references takes. */
    public int stepOf(int index, int references) {
      int fields = states.length - first - repeated;
      if (index >= references - fields) {
        return states.length - (references - index);
      } else if (index < first) {
        return index;
      } else if (repeated == 0) {
        throw Refusal.malformed("an object has too many parts");
      }
      return first + ((index - first) & (repeated - 1));
    }
  }

  /** What the host may do while it answers a call of one of a stub's methods. */
  public static final class Answer {
    /** The places in {@link #steps}. */
    public static final int RESULT = 0;

    public static final int THROWN = 1;
    public static final int FIRST_ARGUMENT = 2;

    /** In place of a step: no object may be there, or the argument may not be changed. */
    public static final int NOTHING = -1;

    /** Which of the rule's steps leads to the result, the exception, and each argument. */
    public final int[] steps;

    /** The numbers, sorted, of the entry methods that it may call on the waiting thread. */
    public final int[] reentries;

    /**
     * The application's fields that it may assign, sorted. Each has its object's class before a #.
     */
    public final String[] changeable;

    public Answer(int[] steps, int[] reentries, String[] changeable) {
      this.steps = steps;
      this.reentries = reentries;
      this.changeable = changeable;
    }
  }

  /** By the number of the method. */
  public final Root[][] roots;

  public final State[] states;
  public final Rule[] rules;

  public Profiles(Root[][] roots, State[] states, Rule[] rules) {
    this.roots = roots;
    this.states = states;
    this.rules = rules;
  }

  public byte[] toBytes() {
    Message out = new Message(Integer.MAX_VALUE).putCount(VERSION).putCount(roots.length);
    for (Root[] ofMethod : roots) {
      out.putCount(ofMethod.length);
      for (Root root : ofMethod) {
        out.putText(root.member).putText(root.name).putCount(root.state);
      }
    }
    out.putCount(states.length);
    for (State state : states) {
      putInts(out, state.classes);
      putInts(out, state.rules);
    }
    out.putCount(rules.length);
    for (Rule rule : rules) {
      out.putCount(rule.first).putCount(rule.repeated).putCount(rule.labels.length);
      Arrays.stream(rule.labels).forEach(out::putText);
      putInts(out, rule.states);
      out.putCount(rule.answers.length);
      for (Answer answer : rule.answers) {
        putInts(out, answer.steps);
        putInts(out, answer.reentries);
        out.putCount(answer.changeable.length);
        Arrays.stream(answer.changeable).forEach(out::putText);
      }
      putInts(out, rule.constants);
    }
    return out.toBytes();
  }

  /** The version is for auditors: the runtime reads only the table that it was packed with. */
  public static Profiles parse(byte[] bytes) {
    Cursor in = new Message(Integer.MAX_VALUE).putBytes(bytes, 0, bytes.length).cursor();
    in.skip(1);
    Root[][] roots = new Root[in.getLength()][];
    for (int method = 0; method < roots.length; method++) {
      roots[method] = new Root[in.getLength()];
      for (int i = 0; i < roots[method].length; i++) {
        roots[method][i] = new Root(in.getText(), in.getText(), in.getCount());
      }
    }
    State[] states = new State[in.getLength()];
    for (int i = 0; i < states.length; i++) {
      states[i] = new State(getInts(in), getInts(in));
    }
    Rule[] rules = new Rule[in.getLength()];
    for (int i = 0; i < rules.length; i++) {
      rules[i] =
          new Rule(
              in.getCount(),
              in.getCount(),
              in.getTexts(),
              getInts(in),
              getAnswers(in),
              getInts(in));
    }
    return new Profiles(roots, states, rules);
  }

  private static Answer[] getAnswers(Cursor in) {
    Answer[] answers = new Answer[in.getLength()];
    for (int i = 0; i < answers.length; i++) {
      answers[i] = new Answer(getInts(in), getInts(in), in.getTexts());
    }
    return answers;
  }

  static void putInts(Message out, int[] values) {
    out.putCount(values.length);
    Arrays.stream(values).forEach(out::putInt);
  }

  static int[] getInts(Cursor in) {
    int[] values = new int[in.getLength()];
    for (int i = 0; i < values.length; i++) {
      values[i] = in.getInt();
    }
    return values;
  }
}
