package dev.genet.internal.audit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.bcel.Const;
import org.apache.bcel.generic.BranchHandle;
import org.apache.bcel.generic.ClassGen;
import org.apache.bcel.generic.FieldGen;
import org.apache.bcel.generic.Instruction;
import org.apache.bcel.generic.InstructionConst;
import org.apache.bcel.generic.InstructionFactory;
import org.apache.bcel.generic.InstructionHandle;
import org.apache.bcel.generic.InstructionList;
import org.apache.bcel.generic.MethodGen;
import org.apache.bcel.generic.ObjectType;
import org.apache.bcel.generic.PUSH;
import org.apache.bcel.generic.ReferenceType;
import org.apache.bcel.generic.TABLESWITCH;
import org.apache.bcel.generic.Type;
import org.jspecify.annotations.Nullable;

/** A class as the auditor expects it. It is only compared, and never run. Names are binary. */
final class Blueprint {
  /** If not, it has only some methods that the build adds to a class of the application. */
  final boolean isWhole;

  /** Whether the class may have further methods that are only traps. */
  boolean mayHaveTraps;

  private final ClassGen type;
  private final InstructionFactory factory;

  Blueprint(String name, String parent, String... interfaces) {
    this(true, name, parent, interfaces);
  }

  private Blueprint(boolean isWhole, String name, String parent, String... interfaces) {
    this.isWhole = isWhole;
    type = new ClassGen(name, parent, null, Const.ACC_FINAL, interfaces);
    factory = new InstructionFactory(type);
  }

  static Blueprint ofAdditionsTo(String name) {
    return new Blueprint(false, name, "java.lang.Object");
  }

  String name() {
    return type.getClassName();
  }

  void field(int modifiers, String name, String descriptor) {
    type.addField(
        new FieldGen(modifiers, Type.getType(descriptor), name, type.getConstantPool()).getField());
  }

  /** The instruction that returns follows {@code body}. */
  void method(int modifiers, String name, String descriptor, Consumer<Body> body) {
    Body code = new Body();
    body.accept(code);
    Type result = Type.getReturnType(descriptor);
    code.add(InstructionFactory.createReturn(result));
    MethodGen method =
        new MethodGen(
            modifiers,
            result,
            Type.getArgumentTypes(descriptor),
            null,
            name,
            name(),
            code.instructions,
            type.getConstantPool());
    method.setMaxLocals();
    type.addMethod(method.getMethod());
  }

  ClassFile build() {
    try {
      return ClassFile.parse(type.getJavaClass().getBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The instructions of one method. */
  final class Body {
    private final InstructionList instructions = new InstructionList();

    /** A branch that leads to the next instruction to come. */
    private @Nullable Consumer<InstructionHandle> open;

    Body add(Instruction instruction) {
      InstructionHandle added = instructions.append(instruction);
      if (open != null) {
        open.accept(added);
        open = null;
      }
      return this;
    }

    Body load(String descriptor, int variable) {
      return add(InstructionFactory.createLoad(Type.getType(descriptor), variable));
    }

    Body loadReference(int variable) {
      return add(InstructionFactory.createLoad(Type.OBJECT, variable));
    }

    /** Pushes {@code this}, and each argument of a method with this descriptor. */
    Body loadAll(String descriptor) {
      return loadReference(0).loadEach(1, List.of(Type.getArgumentTypes(descriptor)));
    }

    Body loadEach(int first, List<Type> types) {
      int variable = first;
      for (Type argument : types) {
        add(InstructionFactory.createLoad(argument, variable));
        variable += argument.getSize();
      }
      return this;
    }

    Body push(int number) {
      return add(new PUSH(type.getConstantPool(), number).getInstruction());
    }

    Body push(String text) {
      return add(new PUSH(type.getConstantPool(), text).getInstruction());
    }

    Body pushClass(String name) {
      return add(new PUSH(type.getConstantPool(), new ObjectType(name)).getInstruction());
    }

    Body make(String className) {
      return add(factory.createNew(className));
    }

    Body makeArray(Type element) {
      return add(factory.createNewArray(element, (short) 1));
    }

    Body test(String className) {
      return add(factory.createInstanceOf(new ObjectType(className)));
    }

    Body cast(String descriptor) {
      return add(factory.createCheckCast((ReferenceType) Type.getType(descriptor)));
    }

    Body access(short opcode, String owner, String field, String descriptor) {
      return add(factory.createFieldAccess(owner, field, Type.getType(descriptor), opcode));
    }

    Body call(short opcode, String owner, String method, String descriptor) {
      return add(
          factory.createInvoke(
              owner,
              method,
              Type.getReturnType(descriptor),
              Type.getArgumentTypes(descriptor),
              opcode));
    }

    /** A switch from {@code first} to before {@code end}. Other numbers lead to what follows it. */
    Body select(int first, int end, IntConsumer eachCase) {
      if (first == end) {
        return add(InstructionConst.POP);
      }
      TABLESWITCH select =
          new TABLESWITCH(
              IntStream.range(first, end).toArray(), new InstructionHandle[end - first], null);
      instructions.append(select);
      for (int number = first; number < end; number++) {
        int index = number - first;
        open = target -> select.setTarget(index, target);
        eachCase.accept(number);
      }
      open = select::setTarget;
      return this;
    }

    /** A branch over what {@code skipped} adds, which must not end in another. */
    Body skipIf(short opcode, Runnable skipped) {
      BranchHandle branch =
          instructions.append(InstructionFactory.createBranchInstruction(opcode, null));
      skipped.run();
      open = branch::setTarget;
      return this;
    }
  }
}
