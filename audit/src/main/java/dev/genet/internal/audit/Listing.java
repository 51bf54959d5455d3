package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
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
import org.apache.bcel.generic.LocalVariableInstruction;
import org.apache.bcel.generic.MULTIANEWARRAY;
import org.apache.bcel.generic.Select;
import org.jspecify.annotations.Nullable;

/** A method's code, in a form that does not depend on the constant pool or on offsets. */
final class Listing {
  private static final String GUARD = "dev.genet.internal.enclave.Reflection";
  private static final Member TRAP =
      new Member(
          "dev.genet.internal.enclave.Shredded", "method", "(Ljava/lang/String;)Ljava/lang/Error;");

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
  private final ConstantPool pool;
  private final @Nullable Code code;
  private final List<InstructionHandle> instructions;
  private final List<String> texts = new ArrayList<>();

  Listing(JavaClass owner, Method method) {
    this.owner = owner;
    pool = owner.getConstantPool();
    code = method.getCode();
    instructions =
        code == null
            ? List.of()
            : List.of(new InstructionList(code.getCode()).getInstructionHandles());
    instructions.forEach(handle -> texts.add(textOf(handle.getInstruction())));
  }

  boolean isTrap() {
    return texts.size() == 3
        && texts.get(2).equals("athrow")
        && references.equals(Set.of(new Reference(Use.CALLS, TRAP)));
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
    String twin = "invokestatic " + Pattern.quote(GUARD) + "\\.(\\w+)\\(Ljava/lang/Class;";
    return text(
        index ->
            !texts.get(index).startsWith("invokestatic " + GUARD + ".check")
                && !(instructions.get(index).getInstruction()
                        instanceof LocalVariableInstruction local
                    && local.getIndex() >= originalVariables),
        texts.stream()
            .map(text -> text.replaceAll(twin, "invokevirtual java.lang.Class.$1("))
            .toList());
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
      Stream<InstructionHandle> targets =
          Stream.concat(
              instruction instanceof BranchInstruction branch
                  ? Stream.of(branch.getTarget())
                  : Stream.empty(),
              instruction instanceof Select select
                  ? Arrays.stream(select.getTargets())
                  : Stream.empty());
      text.add(
          lines.get(index)
              + targets
                  .map(target -> place.apply(target.getPosition()))
                  .collect(Collectors.joining()));
    }
    for (CodeException handler : code == null ? new CodeException[0] : code.getExceptionTable()) {
      text.add(
          "catch "
              + (handler.getCatchType() == 0 ? "any" : constant(handler.getCatchType(), Const.LDC))
              + place.apply(handler.getStartPC())
              + place.apply(handler.getEndPC())
              + place.apply(handler.getHandlerPC()));
    }
    return text;
  }

  private String textOf(Instruction instruction) {
    // Writers are free to choose among the short and wide forms.
    String name = instruction.getName().replaceFirst("_w$", "");
    if (instruction instanceof CPInstruction use) {
      return name
          + " "
          + constant(use.getIndex(), use.getOpcode())
          + (use instanceof MULTIANEWARRAY array ? " " + array.getDimensions() : "");
    } else if (instruction instanceof LocalVariableInstruction local) {
      return name.replaceFirst("_\\d$", "")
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
