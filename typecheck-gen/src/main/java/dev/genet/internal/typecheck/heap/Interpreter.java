package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Concatenation;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Turns the instructions of one activation into flows, accesses and calls. */
final class Interpreter {
  private final HeapAnalysis analysis;
  private final Heap heap;
  private final Activation activation;
  private final MethodInfo method;
  private final Map<AbstractInsnNode, Pointer> results = new HashMap<>();

  Interpreter(HeapAnalysis analysis, Activation activation) {
    this.analysis = analysis;
    this.activation = activation;
    heap = analysis.heap;
    method = activation.method;
  }

  void run() {
    if (method.has(Opcodes.ACC_SYNCHRONIZED)) {
      Point start = activation.start();
      Pointer monitor =
          method.isStatic()
              ? analysis.classObject(start, Type.getObjectType(method.owner().name()))
              : activation.parameter(0);
      record(start, Access.Kind.LOCK, monitor, Slot.MONITOR, null);
    }
    for (AbstractInsnNode instruction : method.node().instructions) {
      if (instruction.getOpcode() >= Opcodes.IALOAD && method.origins().canRun(instruction)) {
        step(new Point(activation, instruction));
      }
    }
  }

  private void step(Point at) {
    AbstractInsnNode instruction = at.instruction();
    int opcode = instruction.getOpcode();
    if (instruction instanceof MethodInsnNode call) {
      int count = Type.getArgumentCount(call.desc) + (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
      analysis.dispatch.call(
          new Call(at, call, operands(at, count), resultOf(call), activation.side, false));
    } else if (instruction instanceof FieldInsnNode access) {
      access(at, access);
    } else if (instruction instanceof InvokeDynamicInsnNode) {
      callDynamic(at, Objects.requireNonNull(DynamicCall.at(instruction)));
    } else if (opcode <= Opcodes.SALOAD) {
      Pointer array = operand(at, 1);
      record(at, Access.Kind.READ, array, Slot.CONTENTS, null);
      if (opcode == Opcodes.AALOAD) {
        heap.load(array, Slot.CONTENTS).flowTo(resultOf(instruction));
      }
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      storeElement(at);
    } else if (opcode == Opcodes.ARETURN) {
      operand(at, 0).flowTo(activation.result);
    } else if (opcode == Opcodes.ATHROW) {
      heap.escape(operand(at, 0));
    } else if (opcode == Opcodes.CHECKCAST) {
      cast(at);
    } else if (opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT) {
      Access.Kind kind = opcode == Opcodes.MONITORENTER ? Access.Kind.LOCK : Access.Kind.UNLOCK;
      record(at, kind, monitorAt(at), Slot.MONITOR, null);
    } else if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
      analysis.onComparison(at, operand(at, 1), operand(at, 0), false);
    } else if (opcode == Opcodes.NEW
        || opcode == Opcodes.NEWARRAY
        || opcode == Opcodes.ANEWARRAY
        || opcode == Opcodes.MULTIANEWARRAY) {
      allocate(at);
    }
  }

  private void allocate(Point at) {
    Type type = typeOf(at.instruction());
    ClassInfo made = analysis.classOf(type);
    if (made != null) {
      analysis.onUse(at, made);
    }
    Pointer into = resultOf(at.instruction());
    int levels = at.instruction() instanceof MultiANewArrayInsnNode nested ? nested.dims : 1;
    for (int level = 0; level < levels; level++) {
      HeapObject object =
          analysis.allocate(at, Type.getType(type.getDescriptor().substring(level)));
      into.add(object);
      into = level + 1 < levels ? heap.field(object, Slot.CONTENTS) : into;
    }
  }

  private void cast(Point at) {
    ClassInfo type = analysis.classOf(typeOf(at.instruction()));
    Pointer result = resultOf(at.instruction());
    operand(at, 0)
        .forEach(
            object -> {
              if (type == null || analysis.mayBe(object, type)) {
                result.add(object);
              }
            });
  }

  private void storeElement(Point at) {
    Pointer array = operand(at, 2);
    Pointer value = at.instruction().getOpcode() == Opcodes.AASTORE ? operand(at, 0) : null;
    boolean clears =
        at.site().operand(0).stream().allMatch(made -> made.getOpcode() == Opcodes.ACONST_NULL);
    record(at, clears ? Access.Kind.REMOVE : Access.Kind.CHANGE, array, Slot.CONTENTS, value);
    if (value != null) {
      heap.store(array, Slot.CONTENTS, value);
    }
  }

  private void access(Point at, FieldInsnNode access) {
    FieldInfo field = analysis.program.fieldOf(access);
    if (field == null) {
      return;
    }
    boolean reads =
        access.getOpcode() == Opcodes.GETFIELD || access.getOpcode() == Opcodes.GETSTATIC;
    if (field.isStatic()) {
      analysis.onUse(at, field.owner());
    }
    Pointer holder = field.isStatic() ? analysis.holderOf(at, field) : operand(at, reads ? 0 : 1);
    boolean followed = analysis.follows(field.type());
    if (reads) {
      record(at, Access.Kind.READ, holder, field, null);
      if (followed) {
        heap.load(holder, field).flowTo(resultOf(access));
      }
    } else {
      Pointer value = followed ? operand(at, 0) : null;
      record(at, Access.Kind.REPLACE, holder, field, value);
      if (value != null) {
        heap.store(holder, field, value);
      }
    }
  }

  private void callDynamic(Point at, DynamicCall dynamic) {
    List<Pointer> operands = operands(at, dynamic.operandCount());
    InvokeDynamicInsnNode instruction = (InvokeDynamicInsnNode) at.instruction();
    if (dynamic instanceof Lambda) {
      HeapObject lambda = analysis.allocate(at, dynamic.result());
      for (int i = 0; i < operands.size(); i++) {
        operands.get(i).flowTo(heap.field(lambda, i));
      }
      resultOf(instruction).add(lambda);
      return;
    }
    MethodInsnNode target =
        new MethodInsnNode(
            Opcodes.INVOKESTATIC, instruction.bsm.getOwner(), instruction.name, instruction.desc);
    Call call = new Call(at, target, operands, resultOf(instruction), activation.side, false);
    if (dynamic instanceof Concatenation) {
      analysis.jdk.print(call);
    } else if (target.owner.equals("java/lang/runtime/ObjectMethods")) {
      Pointer records = heap.pointer();
      operands.forEach(operand -> operand.flowTo(records));
      Pointer components = heap.pointer();
      for (FieldInfo field : method.owner().fields()) {
        if (!field.isStatic()) {
          record(at, Access.Kind.READ, records, field, null);
          if (!Heap.isValue(field.type())) {
            heap.load(records, field).flowTo(components);
          }
        }
      }
      analysis.jdk.inspect(call, components, target.name.equals("toString"));
    } else {
      analysis.skip(call);
    }
  }

  /** A class literal is otherwise a value like any other. */
  private Pointer monitorAt(Point at) {
    List<AbstractInsnNode> origins = at.site().operand(0);
    return origins.size() == 1
            && origins.get(0) instanceof LdcInsnNode load
            && load.cst instanceof Type type
        ? analysis.classObject(at, type)
        : operand(at, 0);
  }

  private void record(
      Point at, Access.Kind kind, Pointer target, Object key, @Nullable Pointer value) {
    heap.record(new Access(at, kind, target, key, value, null));
  }

  private List<Pointer> operands(Point at, int count) {
    List<Pointer> operands = new ArrayList<>(count);
    for (int depth = count - 1; depth >= 0; depth--) {
      operands.add(operand(at, depth));
    }
    return operands;
  }

  private Pointer operand(Point at, int depth) {
    List<AbstractInsnNode> origins = method.origins().upToCasts(at.instruction(), depth);
    if (origins.size() == 1) {
      return valueOf(origins.get(0));
    }
    Pointer any = heap.pointer();
    origins.forEach(origin -> valueOf(origin).flowTo(any));
    return any;
  }

  private Pointer valueOf(AbstractInsnNode origin) {
    Point at = new Point(activation, origin);
    Type type = typeOf(origin);
    if (origin instanceof LdcInsnNode load) {
      return load.cst instanceof Type named && named.getSort() == Type.OBJECT
          ? analysis.classObject(at, named)
          : analysis.values(at);
    } else if (!analysis.follows(type)) {
      return analysis.values(at);
    } else if (origin instanceof Origins.Parameter parameter) {
      return activation.parameter(parameter.index);
    }
    return origin instanceof LabelNode ? analysis.unknown(at, type) : resultOf(origin);
  }

  private Pointer resultOf(AbstractInsnNode instruction) {
    return results.computeIfAbsent(instruction, key -> heap.pointer());
  }

  /** Any primitive type stands for all. */
  private Type typeOf(AbstractInsnNode origin) {
    if (origin instanceof Origins.Parameter parameter) {
      int index = parameter.index - (method.isStatic() ? 0 : 1);
      return index < 0 ? HeapAnalysis.OBJECT : Type.getArgumentTypes(method.descriptor())[index];
    } else if (origin instanceof FieldInsnNode access) {
      return Type.getType(access.desc);
    } else if (origin instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (origin instanceof InvokeDynamicInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (origin instanceof MultiANewArrayInsnNode nested) {
      return Type.getType(nested.desc);
    }
    return switch (origin.getOpcode()) {
      case Opcodes.NEW, Opcodes.CHECKCAST -> Type.getObjectType(((TypeInsnNode) origin).desc);
      case Opcodes.ANEWARRAY ->
          Type.getType("[" + Type.getObjectType(((TypeInsnNode) origin).desc));
      case Opcodes.NEWARRAY ->
          Type.getType("[" + "ZCFDBSIJ".charAt(((IntInsnNode) origin).operand - Opcodes.T_BOOLEAN));
      case Opcodes.AALOAD, Opcodes.ACONST_NULL -> HeapAnalysis.OBJECT;
      default -> origin instanceof LabelNode ? Type.getType(Throwable.class) : Type.INT_TYPE;
    };
  }
}
