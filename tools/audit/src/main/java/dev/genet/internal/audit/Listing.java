package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.bcel.Const;
import org.apache.bcel.classfile.Code;
import org.apache.bcel.classfile.CodeException;
import org.apache.bcel.classfile.JavaClass;
import org.apache.bcel.classfile.LineNumberTable;
import org.apache.bcel.classfile.Method;
import org.apache.bcel.generic.BranchInstruction;
import org.apache.bcel.generic.GOTO_W;
import org.apache.bcel.generic.IfInstruction;
import org.apache.bcel.generic.Instruction;
import org.apache.bcel.generic.InstructionHandle;
import org.apache.bcel.generic.InstructionList;
import org.apache.bcel.generic.LoadInstruction;
import org.apache.bcel.generic.LocalVariableInstruction;
import org.apache.bcel.generic.ReturnInstruction;
import org.apache.bcel.generic.Select;
import org.apache.bcel.generic.StoreInstruction;
import org.apache.bcel.generic.Type;
import org.apache.bcel.generic.UnconditionalBranch;
import org.jspecify.annotations.Nullable;

/** A method's code, in a form that does not depend on the constant pool or on offsets. */
final class Listing {
  private static final String GUARD = "dev.genet.internal.enclave.Reflection";
  static final String WATCH = "dev.genet.internal.base.Watch";
  private static final String DEFAULTS = "dev.genet.internal.base.DefaultsWatch";

  /** In bytes: a wide constant, a call and a throw. */
  static final int LONGEST_TRAP = 7;

  static final int LONGEST_WOVEN_TRAP = 100;

  private static final Set<String> TRAPS =
      Stream.of("dev.genet.internal.enclave.Shredded.method", WATCH + ".trap")
          .map(method -> "invokestatic " + method + "(Ljava/lang/String;)Ljava/lang/Error;")
          .collect(Collectors.toSet());

  private static final Pattern TWIN =
      Pattern.compile("invokestatic " + Pattern.quote(GUARD) + "\\.(\\w+)\\(Ljava/lang/Class;");

  /** How code names a class or a member. */
  enum Use {
    CALLS,
    CALLS_VIRTUALLY,
    MAKES,
    ACCESSES,
    NAMES
  }

  record Reference(Use use, Member target) {}

  final Set<Reference> references = new LinkedHashSet<>();

  private final boolean woven;
  private final int parameterSlots;

  /**
   * In woven code: from each index, the first instruction that tracking cannot have added to a
   * trap.
   */
  private final int[] nextOwn;

  private final Disassembler disassembler;
  private final @Nullable Code code;
  private final List<InstructionHandle> instructions;
  private final int[] positions;
  private final List<String> texts = new ArrayList<>();
  private final BitSet targets = new BitSet();

  Listing(JavaClass owner, Method method) {
    woven = Tracking.isWoven(owner);
    parameterSlots =
        Arrays.stream(method.getArgumentTypes()).mapToInt(Type::getSize).sum()
            + (method.isStatic() ? 0 : 1);
    disassembler = new Disassembler(owner, references);
    code = method.getCode();
    instructions =
        code == null
            ? List.of()
            : List.of(new InstructionList(code.getCode()).getInstructionHandles());
    positions = instructions.stream().mapToInt(InstructionHandle::getPosition).toArray();
    instructions.forEach(handle -> texts.add(disassembler.textOf(handle.getInstruction())));
    instructions.stream()
        .map(InstructionHandle::getInstruction)
        .filter(BranchInstruction.class::isInstance)
        .flatMap(Listing::targetsOf)
        .forEach(target -> targets.set(Arrays.binarySearch(positions, target.getPosition())));
    for (CodeException handler : code == null ? new CodeException[0] : code.getExceptionTable()) {
      targets.set(Arrays.binarySearch(positions, handler.getHandlerPC()));
    }
    nextOwn = new int[woven ? texts.size() + 1 : 0];
    for (int index = nextOwn.length - 1; index >= 0; index--) {
      nextOwn[index] =
          index < texts.size() && isTrackingAt(index, parameterSlots) ? nextOwn[index + 1] : index;
    }
  }

  int length() {
    return texts.size();
  }

  String textAt(int index) {
    return texts.get(index);
  }

  short opcodeAt(int index) {
    return instructions.get(index).getInstruction().getOpcode();
  }

  /** In slots, as the next. */
  int takenAt(int index) {
    return disassembler.slotsTaken(instructions.get(index).getInstruction());
  }

  int givenAt(int index) {
    return disassembler.slotsGiven(instructions.get(index).getInstruction());
  }

  boolean jumpsAt(int index) {
    return instructions.get(index).getInstruction() instanceof BranchInstruction;
  }

  /** Whether the next instruction follows, unless this one throws. */
  boolean onlyGoesOnAt(int index) {
    Instruction instruction = instructions.get(index).getInstruction();
    return !(instruction instanceof BranchInstruction
        || instruction instanceof UnconditionalBranch
        || instruction instanceof ReturnInstruction);
  }

  /** Whether a jump or a handler leads there. */
  boolean isTarget(int index) {
    return targets.get(index);
  }

  /** 0 if the compiler recorded none. */
  int sourceLineAt(int index) {
    LineNumberTable lines = code == null ? null : code.getLineNumberTable();
    return lines == null ? 0 : Math.max(0, lines.getSourceLine(positions[index]));
  }

  /** The methods that one instruction calls, or makes a lambda of. */
  List<Member> calledAt(int index) {
    return disassembler.calledBy(instructions.get(index).getInstruction());
  }

  boolean isTrap() {
    return woven ? isTrapAt(0) : texts.size() == 3 && isTrapAt(0);
  }

  boolean hasTraps() {
    return IntStream.range(0, texts.size()).anyMatch(this::isTrapAt);
  }

  /** Whether it only passes its arguments to a call, given as its instruction. */
  boolean onlyForwardsTo(String invocation) {
    return onlyForwardsTo(invocation, 0);
  }

  /** Likewise, from the variable {@code first} on. */
  boolean onlyForwardsTo(String invocation, int first) {
    List<String> own =
        IntStream.range(0, texts.size())
            .filter(
                index ->
                    !woven
                        || !isTrackingAt(index, parameterSlots)
                        || variableAt(index) < parameterSlots)
            .mapToObj(texts::get)
            .toList();
    int call = own.size() - 2;
    if (call < 0 || !own.get(call).equals(invocation) || !own.get(call + 1).endsWith("return")) {
      return false;
    }
    int variable = first;
    for (String load : own.subList(0, call)) {
      if (!load.matches("[ailfd]load " + variable)) {
        return false;
      }
      variable += load.startsWith("l") || load.startsWith("d") ? 2 : 1;
    }
    return !woven || Operands.areForwarded(this, invocation, first, parameterSlots);
  }

  boolean isWatched() {
    return woven ? texts.stream().anyMatch(Listing::callsWatch) : afterWatch() > 0;
  }

  boolean guardsReflection() {
    return texts.stream().anyMatch(text -> text.startsWith("invokestatic " + GUARD + "."));
  }

  boolean guardsDefaults() {
    return texts.stream().anyMatch(text -> calls(text, DEFAULTS + ".check"));
  }

  /** A check returns nothing, so all that it can do to the method is throw. */
  private static boolean callsCheck(String text) {
    return calls(text, GUARD + ".check") || calls(text, DEFAULTS + ".check");
  }

  private static boolean calls(String text, String start) {
    return text.startsWith("invokestatic " + start) && text.endsWith(")V");
  }

  private static boolean callsWatch(String text) {
    return calls(text, WATCH + ".") || calls(text, DEFAULTS + ".");
  }

  boolean isTrackingAt(int index, int ownVariables) {
    Instruction instruction = instructions.get(index).getInstruction();
    return instruction instanceof LoadInstruction
        || Tracking.mayHaveAdded(instruction.getOpcode(), texts.get(index))
        || (instruction instanceof StoreInstruction
            && (variableAt(index) >= ownVariables
                || (index > 0
                    && texts
                        .get(index - 1)
                        .startsWith("invokestatic dev.genet.internal.tracker.Strings.clean("))));
  }

  /** A branch reaches 32 KB. Beyond that, its opposite skips a wide jump. */
  boolean isFarFormAt(int index, String branchText) {
    InstructionHandle jump = instructions.get(index).getNext();
    return instructions.get(index).getInstruction() instanceof IfInstruction opposite
        && jump != null
        && jump.getInstruction() instanceof GOTO_W
        && opposite.getTarget().equals(jump.getNext())
        && opposite.negate().getName().equals(branchText);
  }

  /** Whether tracking chooses here between two copies of a loop. Both must be the original. */
  boolean choosesCopyAt(int index) {
    return opcodeAt(index) == Const.IFEQ
        && index > 0
        && texts
            .get(index - 1)
            .equals("invokestatic dev.genet.internal.tracker.Loops.isSteady(I)Z");
  }

  boolean isHookAt(int index) {
    String text = texts.get(index);
    return callsCheck(text) || callsWatch(text);
  }

  int variableAt(int index) {
    return instructions.get(index).getInstruction() instanceof LocalVariableInstruction local
        ? local.getIndex()
        : Integer.MAX_VALUE;
  }

  private String afterTracking(int index) {
    return nextOwn[index] < texts.size() ? texts.get(nextOwn[index]) : "";
  }

  boolean isTrapAt(int index) {
    if (woven) {
      return TRAPS.contains(afterTracking(index))
          && afterTracking(nextOwn[index] + 1).equals("athrow");
    }
    return index + 2 < texts.size()
        && texts.get(index).startsWith("ldc ")
        && TRAPS.contains(texts.get(index + 1))
        && texts.get(index + 2).equals("athrow");
  }

  /** A watched method begins by passing some of its arguments on. */
  int afterWatch() {
    int call = (int) texts.stream().takeWhile(text -> text.startsWith("aload ")).count();
    return call < texts.size() && callsWatch(texts.get(call)) ? call + 1 : 0;
  }

  List<String> catchesAt(int index) {
    return hasHandlers() ? handlersAt(index).map(disassembler::caughtBy).toList() : List.of();
  }

  List<Integer> successorsOf(int index) {
    Instruction instruction = instructions.get(index).getInstruction();
    boolean ends =
        instruction instanceof UnconditionalBranch
            || instruction instanceof ReturnInstruction
            || instruction instanceof Select;
    List<Integer> next = new ArrayList<>(ends ? List.of() : List.of(index + 1));
    if (instruction instanceof BranchInstruction || hasHandlers()) {
      Stream.concat(
              targetsOf(instruction).map(InstructionHandle::getPosition),
              handlersAt(index).map(CodeException::getHandlerPC))
          .forEach(position -> next.add(Arrays.binarySearch(positions, position)));
    }
    return next;
  }

  private boolean hasHandlers() {
    return Objects.requireNonNull(code).getExceptionTable().length > 0;
  }

  private Stream<CodeException> handlersAt(int index) {
    return Arrays.stream(Objects.requireNonNull(code).getExceptionTable())
        .filter(
            handler ->
                handler.getStartPC() <= positions[index]
                    && positions[index] < handler.getEndPC()
                    && !onlyLabels(handler));
  }

  /** Whether tracking has added it, to label an exception and throw it on. */
  private boolean onlyLabels(CodeException handler) {
    int start = Arrays.binarySearch(positions, handler.getHandlerPC());
    return woven
        && start == texts.size() - 4
        && texts.get(start + 2).startsWith("invokestatic dev.genet.internal.tracker.Calls.pass(")
        && handler.getEndPC() == handler.getHandlerPC()
        && texts.get(start).startsWith("lload")
        && afterTracking(start).equals("athrow");
  }

  private static Stream<InstructionHandle> targetsOf(Instruction instruction) {
    return Stream.concat(
        instruction instanceof BranchInstruction branch
            ? Stream.of(branch.getTarget())
            : Stream.empty(),
        instruction instanceof Select select ? Arrays.stream(select.getTargets()) : Stream.empty());
  }

  /** The indexes of the instructions that a reader would take for the method's own. */
  List<Integer> withoutTracking() {
    // Weaving first stores the thread, in the first of its variables.
    boolean tracks =
        woven
            && texts.size() > 1
            && texts.get(0).startsWith("invokestatic dev.genet.internal.tracker.Calls.thread(");
    int firstAdded = tracks ? variableAt(1) : Integer.MAX_VALUE;
    return IntStream.range(0, texts.size())
        .filter(
            index ->
                !tracks
                    || !Tracking.looksAdded(
                        opcodeAt(index), texts.get(index), variableAt(index), firstAdded))
        .boxed()
        .toList();
  }

  List<String> trackingTexts() {
    List<String> all = new ArrayList<>(texts);
    withoutTracking().forEach(index -> all.set(index, ""));
    all.removeIf(String::isEmpty);
    return all;
  }

  int variables() {
    return code == null ? 0 : code.getMaxLocals();
  }

  List<String> text() {
    return text(index -> true, texts);
  }

  /**
   * The text without Genet's guards. A guard replaces a method of {@code Class} by its static twin,
   * or calls a check on operands that it parks beyond the original's variables.
   */
  List<String> textWithoutGuards(int originalVariables) {
    return text(
        index ->
            !callsCheck(texts.get(index))
                && !(instructions.get(index).getInstruction()
                        instanceof LocalVariableInstruction local
                    && local.getIndex() >= originalVariables),
        texts.stream().map(Listing::withoutTwins).toList());
  }

  static String withoutTwins(String text) {
    return text.contains(GUARD)
        ? TWIN.matcher(text).replaceAll("invokevirtual java.lang.Class.$1(")
        : text;
  }

  private List<String> text(IntPredicate included, List<String> lines) {
    // An offset stands for the first included instruction at or after it.
    NavigableMap<Integer, Integer> places = new TreeMap<>();
    int[] shown = IntStream.range(0, lines.size()).filter(included).toArray();
    Arrays.stream(shown)
        .forEach(index -> places.put(instructions.get(index).getPosition(), places.size()));
    places.put(Integer.MAX_VALUE, shown.length);
    IntFunction<String> place = offset -> " @" + places.ceilingEntry(offset).getValue();
    List<String> text = new ArrayList<>();
    for (int index : shown) {
      Instruction instruction = instructions.get(index).getInstruction();
      Stream<InstructionHandle> targets = targetsOf(instruction);
      text.add(
          lines.get(index)
              + targets
                  .map(target -> place.apply(target.getPosition()))
                  .collect(Collectors.joining()));
    }
    for (CodeException handler : code == null ? new CodeException[0] : code.getExceptionTable()) {
      text.add(
          "catch "
              + disassembler.caughtBy(handler)
              + place.apply(handler.getStartPC())
              + place.apply(handler.getEndPC())
              + place.apply(handler.getHandlerPC()));
    }
    return text;
  }
}
