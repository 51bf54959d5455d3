package dev.genet.internal.audit;

import dev.genet.internal.audit.Listing.Reference;
import dev.genet.internal.audit.Listing.Use;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.bcel.Const;
import org.apache.bcel.classfile.BootstrapMethod;
import org.apache.bcel.classfile.BootstrapMethods;
import org.apache.bcel.classfile.CodeException;
import org.apache.bcel.classfile.Constant;
import org.apache.bcel.classfile.ConstantCP;
import org.apache.bcel.classfile.ConstantClass;
import org.apache.bcel.classfile.ConstantMethodHandle;
import org.apache.bcel.classfile.ConstantNameAndType;
import org.apache.bcel.classfile.ConstantPool;
import org.apache.bcel.classfile.JavaClass;
import org.apache.bcel.generic.BranchInstruction;
import org.apache.bcel.generic.CPInstruction;
import org.apache.bcel.generic.FieldInstruction;
import org.apache.bcel.generic.IINC;
import org.apache.bcel.generic.Instruction;
import org.apache.bcel.generic.InvokeInstruction;
import org.apache.bcel.generic.LocalVariableInstruction;
import org.apache.bcel.generic.MULTIANEWARRAY;
import org.apache.bcel.generic.Select;
import org.apache.bcel.generic.Type;

/** Writes instructions as text with their constants spelled out, and notes what they name. */
final class Disassembler {
  /** By opcode. Writers are free to choose among the short and wide forms, so those read alike. */
  private static final List<String> MNEMONICS =
      IntStream.range(0, Const.OPCODE_NAMES_LENGTH)
          .mapToObj(
              opcode -> Const.getOpcodeName(opcode).replaceFirst("_w$|(?<=load|store)_\\d$", ""))
          .toList();

  private static final Pattern AROUND_ELEMENT = Pattern.compile("^\\[+L|;$");

  private final JavaClass owner;
  private final ConstantPool pool;
  private final Set<Reference> references;

  Disassembler(JavaClass owner, Set<Reference> references) {
    this.owner = owner;
    pool = owner.getConstantPool();
    this.references = references;
  }

  String caughtBy(CodeException handler) {
    return handler.getCatchType() == 0 ? "any" : constant(handler.getCatchType(), Const.LDC);
  }

  String textOf(Instruction instruction) {
    String name = MNEMONICS.get(instruction.getOpcode());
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

  int slotsTaken(Instruction instruction) {
    short opcode = instruction.getOpcode();
    if (instruction instanceof MULTIANEWARRAY array) {
      return array.getDimensions();
    } else if (instruction instanceof InvokeInstruction call) {
      int receiver = opcode == Const.INVOKESTATIC || opcode == Const.INVOKEDYNAMIC ? 0 : 1;
      return receiver
          + Arrays.stream(Type.getArgumentTypes(descriptorOf(call))).mapToInt(Type::getSize).sum();
    } else if (instruction instanceof FieldInstruction field) {
      boolean writes = opcode == Const.PUTFIELD || opcode == Const.PUTSTATIC;
      return (opcode == Const.GETFIELD || opcode == Const.PUTFIELD ? 1 : 0)
          + (writes ? Type.getType(descriptorOf(field)).getSize() : 0);
    }
    return Const.getConsumeStack(opcode);
  }

  int slotsGiven(Instruction instruction) {
    short opcode = instruction.getOpcode();
    if (instruction instanceof InvokeInstruction call) {
      return Type.getReturnType(descriptorOf(call)).getSize();
    } else if (instruction instanceof FieldInstruction field) {
      return opcode == Const.GETFIELD || opcode == Const.GETSTATIC
          ? Type.getType(descriptorOf(field)).getSize()
          : 0;
    }
    return Const.getProduceStack(opcode);
  }

  List<Member> calledBy(Instruction instruction) {
    Set<Reference> named = new LinkedHashSet<>();
    String unused = new Disassembler(owner, named).textOf(instruction);
    return named.stream().map(Reference::target).filter(Member::isMethod).toList();
  }

  private String descriptorOf(CPInstruction use) {
    ConstantCP reference = pool.getConstant(use.getIndex());
    return pool.<ConstantNameAndType>getConstant(reference.getNameAndTypeIndex())
        .getSignature(pool);
  }

  private String constant(int index, int opcode) {
    Constant constant = pool.getConstant(index);
    if (constant instanceof ConstantClass) {
      String name = className(index);
      references.add(
          new Reference(
              opcode == Const.NEW ? Use.MAKES : Use.NAMES,
              Member.ofClass(AROUND_ELEMENT.matcher(name).replaceAll(""))));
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
