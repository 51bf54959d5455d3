package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.bcel.Const;

/**
 * Runs a stretch of woven code and its original on symbols, from one jump target to the next. Equal
 * symbols are equal values, so it shows whether each of the original's instructions gets the
 * original's operands.
 */
final class Operands {
  private static final String TRACKER = "invokestatic dev.genet.internal.tracker.";

  /** The tracker's methods that hand back their first argument, or a copy of it. */
  private static final Pattern HANDS_BACK =
      Pattern.compile(
          Pattern.quote(TRACKER)
              + "(Strings\\.clean|Steps\\.declassified|Declassifier\\.copyOf|Downcalls\\.guardedDowncall"
              + "|FieldLabels\\.withoutShadow(s|Names)|Generated\\.woven(Buffer)?)\\(.*");

  /** This one may hand back nothing in its place, for a field that is only a cache. */
  private static final String CACHEABLE = TRACKER + "FieldLabels.cacheable(";

  /** A class that is defined at run time is woven first, so its bytes have other bounds. */
  private static final Pattern DEFINES =
      Pattern.compile(
          "invoke\\w+ (java\\.lang\\.ClassLoader|jdk\\.internal\\.misc\\.Unsafe)\\.defineClass\\d\\(.*");

  private record Term(String text, int version, List<Integer> operands, int slot) {}

  /** How the original's stack was before its instruction at {@code index}. */
  private record Earlier(int index, List<Integer> stack) {}

  private final Map<Term, Integer> numbers = new HashMap<>();
  private final List<Term> terms = new ArrayList<>();
  private final int ownVariables;
  private final List<Integer> packed = new ArrayList<>();
  private final List<Integer> original = new ArrayList<>();
  private final Map<Integer, Integer> addedVariables = new HashMap<>();
  private final Map<Integer, Integer> lastStore = new HashMap<>();

  /** Since the last instruction with an effect. */
  private final List<Earlier> sinceEffect = new ArrayList<>();

  private int effects;

  /** Both stacks start with the same {@code depth} slots. */
  Operands(int depth, int ownVariables) {
    this.ownVariables = ownVariables;
    for (int slot = 0; slot < depth; slot++) {
      packed.add(symbol("start", 0, List.of(), slot));
    }
    original.addAll(packed);
  }

  /** Whether straight code hands its own variables to a call, and returns what that does. */
  static boolean areForwarded(Listing code, String invocation, int first, int parameterSlots) {
    Operands run = new Operands(0, parameterSlots);
    for (int at = 0; at < code.length(); at++) {
      if (code.textAt(at).equals(invocation)) {
        IntStream.range(first, first + code.takenAt(at))
            .forEach(slot -> run.original.add(run.variable(slot)));
      }
      boolean isOwn = code.textAt(at).equals(invocation) || code.textAt(at).endsWith("return");
      if (!(isOwn ? run.both(code, at, at) : run.added(code, at))) {
        return false;
      }
    }
    return true;
  }

  int depth() {
    return packed.size();
  }

  boolean agree() {
    return packed.equals(original);
  }

  /**
   * Where the original stands when the woven code comes to a jump target, or -1 if their stacks
   * differ. Added code may have looked like the original's next instructions.
   */
  int placeAtTarget(int there) {
    if (agree()) {
      return there;
    }
    for (int i = sinceEffect.size() - 1; i >= 0; i--) {
      if (sinceEffect.get(i).stack().equals(packed)) {
        return sinceEffect.get(i).index();
      }
    }
    return -1;
  }

  /**
   * For an instruction that is the original's at {@code there}. Returns whether its operands are.
   */
  boolean both(Listing code, int here, int there) {
    if (isPure(code, here)) {
      sinceEffect.add(new Earlier(there, List.copyOf(original)));
      return runPure(code, here, original) && runPure(code, here, packed);
    }
    int taken = code.takenAt(here);
    if (taken > packed.size() || taken > original.size()) {
      return false;
    }
    List<Integer> given = pop(packed, taken);
    List<Integer> expected = pop(original, taken);
    sinceEffect.clear();
    effects++;
    int variable = code.variableAt(here);
    if (variable < ownVariables) {
      IntStream.range(variable, variable + Math.max(1, taken))
          .forEach(slot -> lastStore.put(slot, effects));
    }
    for (int slot = 0; slot < code.givenAt(here); slot++) {
      int result = symbol("result", effects, List.of(), slot);
      packed.add(result);
      original.add(result);
    }
    String text = code.textAt(here);
    return IntStream.range(0, taken).allMatch(i -> isAsGood(given.get(i), expected.get(i), text));
  }

  /** For an instruction that tracking has added. Returns whether it leaves the variables alone. */
  boolean added(Listing code, int here) {
    if (isPure(code, here)) {
      return runPure(code, here, packed);
    } else if (code.takenAt(here) > packed.size()) {
      return false;
    }
    List<Integer> taken = pop(packed, code.takenAt(here));
    String text = code.textAt(here);
    int variable = code.variableAt(here);
    if (variable < ownVariables) {
      return taken.equals(List.of(variable(variable)));
    } else if (variable != Integer.MAX_VALUE) {
      IntStream.range(0, taken.size())
          .forEach(slot -> addedVariables.put(variable + slot, taken.get(slot)));
    }
    for (int slot = 0; slot < code.givenAt(here); slot++) {
      packed.add(HANDS_BACK.matcher(text).matches() ? taken.get(0) : symbol(text, -1, taken, slot));
    }
    return true;
  }

  private boolean isAsGood(int given, int expected, String user) {
    Term term = terms.get(given);
    return given == expected
        || (user.startsWith("put")
            && term.text().startsWith(CACHEABLE)
            && term.operands().get(0) == expected)
        || (term.text().startsWith(TRACKER) && DEFINES.matcher(user).matches());
  }

  /** Such an instruction only yields a value, which tracking may compute once more. */
  private static boolean isPure(Listing code, int index) {
    short opcode = code.opcodeAt(index);
    return (opcode >= Const.ILOAD && opcode <= Const.ALOAD_3)
        || (opcode != Const.INVOKESTATIC
            && opcode != Const.PUTFIELD
            && opcode != Const.PUTSTATIC
            && Tracking.mayHaveAdded(opcode, code.textAt(index)));
  }

  private boolean runPure(Listing code, int index, List<Integer> stack) {
    short opcode = code.opcodeAt(index);
    if (code.takenAt(index) > stack.size()) {
      return false;
    }
    List<Integer> taken = pop(stack, code.takenAt(index));
    int variable = code.variableAt(index);
    if (opcode >= Const.POP && opcode <= Const.SWAP) {
      // Each dup copies its top slots to below the others. A swap moves one there.
      int copied = opcode == Const.SWAP ? 1 : Math.max(0, code.givenAt(index) - taken.size());
      stack.addAll(taken.subList(taken.size() - copied, taken.size()));
      stack.addAll(taken.subList(0, code.givenAt(index) - copied));
    } else if (opcode == Const.CHECKCAST) {
      stack.addAll(taken);
    } else {
      for (int slot = 0; slot < code.givenAt(index); slot++) {
        stack.add(
            variable != Integer.MAX_VALUE
                ? variable(variable + slot)
                : symbol(code.textAt(index), opcode == Const.GETFIELD ? effects : 0, taken, slot));
      }
    }
    return true;
  }

  private int variable(int slot) {
    return slot < ownVariables
        ? symbol("variable", lastStore.getOrDefault(slot, 0), List.of(), slot)
        : addedVariables.computeIfAbsent(slot, any -> symbol("added", 0, List.of(), slot));
  }

  private int symbol(String text, int version, List<Integer> operands, int slot) {
    return numbers.computeIfAbsent(
        new Term(text, version, operands, slot),
        term -> {
          terms.add(term);
          return terms.size() - 1;
        });
  }

  private static List<Integer> pop(List<Integer> stack, int slots) {
    List<Integer> top = stack.subList(stack.size() - slots, stack.size());
    List<Integer> taken = List.copyOf(top);
    top.clear();
    return taken;
  }
}
