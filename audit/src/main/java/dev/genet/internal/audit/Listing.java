package dev.genet.internal.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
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
import org.apache.bcel.classfile.BootstrapMethod;
import org.apache.bcel.classfile.BootstrapMethods;
import org.apache.bcel.classfile.Code;
import org.apache.bcel.classfile.CodeException;
import org.apache.bcel.classfile.Constant;
import org.apache.bcel.classfile.ConstantCP;
import org.apache.bcel.classfile.ConstantClass;
import org.apache.bcel.classfile.ConstantMethodHandle;
import org.apache.bcel.classfile.ConstantNameAndType;
import org.apache.bcel.classfile.ConstantPool;
import org.apache.bcel.classfile.JavaClass;
import org.apache.bcel.classfile.Method;
import org.apache.bcel.generic.BranchInstruction;
import org.apache.bcel.generic.CPInstruction;
import org.apache.bcel.generic.IINC;
import org.apache.bcel.generic.Instruction;
import org.apache.bcel.generic.InstructionHandle;
import org.apache.bcel.generic.InstructionList;
import org.apache.bcel.generic.LoadInstruction;
import org.apache.bcel.generic.LocalVariableInstruction;
import org.apache.bcel.generic.MULTIANEWARRAY;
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

  /** In bytes: a wide constant, a call and a throw. */
  static final int LONGEST_TRAP = 7;

  static final int LONGEST_WOVEN_TRAP = 100;

  private static final Set<String> TRAPS =
      Stream.of("dev.genet.internal.enclave.Shredded.method", WATCH + ".trap")
          .map(method -> "invokestatic " + method + "(Ljava/lang/String;)Ljava/lang/Error;")
          .collect(Collectors.toSet());

  private static final Pattern WIDE_OR_SHORT = Pattern.compile("_w$|(?<=load|store)_\\d$");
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

  private final JavaClass owner;
  private final boolean woven;
  private final int parameterSlots;

  /**
   * In woven code: from each index, the first instruction that tracking cannot have added to a
   * trap.
   */
  private final int[] nextOwn;

  private final ConstantPool pool;
  private final @Nullable Code code;
  private final List<InstructionHandle> instructions;
  private final int[] positions;
  private final List<String> texts = new ArrayList<>();

  Listing(JavaClass owner, Method method) {
    this.owner = owner;
    woven = Tracking.isWoven(owner);
    parameterSlots =
        Arrays.stream(method.getArgumentTypes()).mapToInt(Type::getSize).sum()
            + (method.isStatic() ? 0 : 1);
    pool = owner.getConstantPool();
    code = method.getCode();
    instructions =
        code == null
            ? List.of()
            : List.of(new InstructionList(code.getCode()).getInstructionHandles());
    positions = instructions.stream().mapToInt(InstructionHandle::getPosition).toArray();
    instructions.forEach(handle -> texts.add(textOf(handle.getInstruction())));
    nextOwn = new int[woven ? texts.size() + 1 : 0];
    for (int index = nextOwn.length - 1; index >= 0; index--) {
      nextOwn[index] =
          index < texts.size() && isTrackingAt(index, parameterSlots) ? nextOwn[index + 1] : index;
    }
  }

  boolean isTrap() {
    return woven ? isTrapAt(0) : texts.size() == 3 && isTrapAt(0);
  }

  boolean hasTraps() {
    return IntStream.range(0, texts.size()).anyMatch(this::isTrapAt);
  }

  /** Whether it only passes its arguments to a call, given as its instruction. */
  boolean onlyForwardsTo(String invocation) {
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
    int variable = 0;
    for (String load : own.subList(0, call)) {
      if (!load.matches("[ailfd]load " + variable)) {
        return false;
      }
      variable += load.startsWith("l") || load.startsWith("d") ? 2 : 1;
    }
    return true;
  }

  boolean isWatched() {
    return afterWatch() > 0;
  }

  /**
   * Whether every path runs the original's instructions, under its handlers, until it meets a trap.
   */
  boolean isCutFrom(Listing original) {
    if (texts.isEmpty() || original.texts.isEmpty()) {
      return texts.equals(original.texts);
    }
    Set<List<Integer>> seen = new HashSet<>();
    Deque<List<Integer>> pending = new ArrayDeque<>(List.of(List.of(afterWatch(), 0)));
    while (!pending.isEmpty()) {
      List<Integer> pair = pending.pop();
      int here = pair.get(0);
      int there = pair.get(1);
      if (!seen.add(pair) || isTrapAt(here)) {
        continue;
      }
      if (here >= texts.size() || !stepAt(here).equals(original.stepAt(there))) {
        return false;
      }
      List<Integer> next = successorsOf(here);
      List<Integer> theirs = original.successorsOf(there);
      IntStream.range(0, next.size())
          .forEach(i -> pending.push(List.of(next.get(i), theirs.get(i))));
    }
    return true;
  }

  /**
   * Like {@link #isCutFrom}, but tracking code and Genet's hooks may come between the original's
   * instructions.
   */
  boolean isWovenFrom(Listing original) {
    if (texts.isEmpty() || original.texts.isEmpty()) {
      return texts.equals(original.texts);
    }
    Set<List<Integer>> seen = new HashSet<>();
    Deque<List<Integer>> pending = new ArrayDeque<>(List.of(List.of(0, 0)));
    while (!pending.isEmpty()) {
      List<Integer> pair = pending.pop();
      int here = pair.get(0);
      int there = pair.get(1);
      if (here >= texts.size()) {
        return false;
      } else if (!seen.add(pair) || isTrapAt(here)) {
        continue;
      }
      boolean stores = texts.get(here).startsWith("astore");
      if (withoutTwins(texts.get(here)).equals(withoutTwins(original.texts.get(there)))
          && (stores || catchesAt(here).equals(original.catchesAt(there)))) {
        List<Integer> next = successorsOf(here);
        List<Integer> theirs = original.successorsOf(there);
        // A store cannot throw, and may have lost its handlers.
        IntStream.range(0, stores ? 1 : next.size())
            .forEach(i -> pending.push(List.of(next.get(i), theirs.get(i))));
      } else if (isTrackingAt(here, original.variables()) || isHook(texts.get(here))) {
        pending.push(List.of(here + 1, there));
      } else {
        return false;
      }
    }
    return true;
  }

  private boolean isTrackingAt(int index, int ownVariables) {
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

  private static boolean isHook(String text) {
    return text.startsWith("invokestatic " + GUARD + ".check")
        || (text.startsWith("invokestatic " + WATCH + ".") && text.endsWith(")V"));
  }

  private int variableAt(int index) {
    return instructions.get(index).getInstruction() instanceof LocalVariableInstruction local
        ? local.getIndex()
        : Integer.MAX_VALUE;
  }

  private String afterTracking(int index) {
    return nextOwn[index] < texts.size() ? texts.get(nextOwn[index]) : "";
  }

  private boolean isTrapAt(int index) {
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
  private int afterWatch() {
    int call = (int) texts.stream().takeWhile(text -> text.startsWith("aload ")).count();
    return call < texts.size()
            && texts.get(call).startsWith("invokestatic " + WATCH + ".")
            && texts.get(call).endsWith(")V")
        ? call + 1
        : 0;
  }

  private String stepAt(int index) {
    return texts.get(index) + catchesAt(index);
  }

  private List<String> catchesAt(int index) {
    return handlersAt(index).map(this::caughtBy).toList();
  }

  private List<Integer> successorsOf(int index) {
    Instruction instruction = instructions.get(index).getInstruction();
    boolean ends =
        instruction instanceof UnconditionalBranch
            || instruction instanceof ReturnInstruction
            || instruction instanceof Select;
    List<Integer> next = new ArrayList<>(ends ? List.of() : List.of(index + 1));
    Stream.concat(
            targetsOf(instruction).map(InstructionHandle::getPosition),
            handlersAt(index).map(CodeException::getHandlerPC))
        .forEach(position -> next.add(Arrays.binarySearch(positions, position)));
    return next;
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

  private String caughtBy(CodeException handler) {
    return handler.getCatchType() == 0 ? "any" : constant(handler.getCatchType(), Const.LDC);
  }

  private static Stream<InstructionHandle> targetsOf(Instruction instruction) {
    return Stream.concat(
        instruction instanceof BranchInstruction branch
            ? Stream.of(branch.getTarget())
            : Stream.empty(),
        instruction instanceof Select select ? Arrays.stream(select.getTargets()) : Stream.empty());
  }

  int variables() {
    return code == null ? 0 : code.getMaxLocals();
  }

  List<String> text() {
    return text(index -> true, texts);
  }

  /**
   * The text without Genet's guards of reflection. A guard replaces a method of {@code Class} by
   * its static twin, or calls a check on operands that it parks beyond the original's variables.
   */
  List<String> textWithoutGuards(int originalVariables) {

    return text(
        index ->
            !texts.get(index).startsWith("invokestatic " + GUARD + ".check")
                && !(instructions.get(index).getInstruction()
                        instanceof LocalVariableInstruction local
                    && local.getIndex() >= originalVariables),
        texts.stream().map(Listing::withoutTwins).toList());
  }

  private static String withoutTwins(String text) {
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
              + caughtBy(handler)
              + place.apply(handler.getStartPC())
              + place.apply(handler.getEndPC())
              + place.apply(handler.getHandlerPC()));
    }
    return text;
  }

  private String textOf(Instruction instruction) {
    // Writers are free to choose among the short and wide forms.
    String name = WIDE_OR_SHORT.matcher(instruction.getName()).replaceFirst("");
    if (instruction instanceof CPInstruction use) {
      return name
          + " "
          + constant(use.getIndex(), use.getOpcode())
          + (use instanceof MULTIANEWARRAY array ? " " + array.getDimensions() : "");
    } else if (instruction instanceof LocalVariableInstruction local) {
      return name
          + " "
          + local.getIndex()
          + (local instanceof IINC step ? " " + step.getIncrement() : "");
    } else if (instruction instanceof Select select) {
      return name + Arrays.toString(select.getMatchs());
    }
    return instruction instanceof BranchInstruction ? name : instruction.toString(false);
  }

  private String constant(int index, int opcode) {
    Constant constant = pool.getConstant(index);
    if (constant instanceof ConstantClass) {
      String name = className(index);
      references.add(
          new Reference(
              opcode == Const.NEW ? Use.MAKES : Use.NAMES,
              Member.ofClass(name.replaceAll("^\\[+L|;$", ""))));
      return name;
    } else if (constant instanceof ConstantMethodHandle handle) {
      return handle(handle);
    } else if (constant instanceof ConstantCP reference) {
      ConstantNameAndType member = pool.getConstant(reference.getNameAndTypeIndex());
      String signature = member.getName(pool) + member.getSignature(pool);
      if (constant.getTag() == Const.CONSTANT_InvokeDynamic
          || constant.getTag() == Const.CONSTANT_Dynamic) {
        return signature + bootstrap(reference.getClassIndex());
      }
      Member target =
          new Member(
              className(reference.getClassIndex()),
              member.getName(pool),
              member.getSignature(pool));
      boolean virtual = opcode == Const.INVOKEVIRTUAL || opcode == Const.INVOKEINTERFACE;
      references.add(
          new Reference(
              !target.isMethod() ? Use.ACCESSES : virtual ? Use.CALLS_VIRTUALLY : Use.CALLS,
              target));
      return target.owner() + "." + signature;
    }
    return constant.getTag() + ":" + pool.constantToString(constant);
  }

  /** A handle reads as the instruction that it stands for. */
  private String handle(ConstantMethodHandle handle) {
    int kind = handle.getReferenceKind();
    short opcode =
        switch (kind) {
          case Const.REF_invokeVirtual -> Const.INVOKEVIRTUAL;
          case Const.REF_invokeInterface -> Const.INVOKEINTERFACE;
          case Const.REF_invokeStatic -> Const.INVOKESTATIC;
          default -> Const.NOP;
        };
    if (kind == Const.REF_newInvokeSpecial) {
      ConstantCP constructor = pool.getConstant(handle.getReferenceIndex());
      constant(constructor.getClassIndex(), Const.NEW);
    }
    return (opcode == Const.NOP ? "handle " + kind : Const.getOpcodeName(opcode))
        + " "
        + constant(handle.getReferenceIndex(), opcode);
  }

  private String bootstrap(int index) {
    BootstrapMethods all = owner.getAttribute(Const.ATTR_BOOTSTRAP_METHODS);
    BootstrapMethod method = all.getBootstrapMethods()[index];
    return IntStream.concat(
            IntStream.of(method.getBootstrapMethodRef()),
            Arrays.stream(method.getBootstrapArguments()))
        .mapToObj(part -> constant(part, Const.LDC))
        .collect(Collectors.joining(", ", " by ", ""));
  }

  private String className(int index) {
    return pool.getConstantString(index, Const.CONSTANT_Class).replace('/', '.');
  }
}
