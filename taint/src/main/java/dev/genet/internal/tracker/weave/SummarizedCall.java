package dev.genet.internal.tracker.weave;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Weaves the steps of a summary around a call. Its arguments wait in scratch space. */
final class SummarizedCall {
  private final Weaving at;
  private final Invocation call;
  private final Summary summary;

  /** Where each argument is, and last the result. */
  private final int[] places;

  private final int label;
  private final int ofResult;

  SummarizedCall(Weaving at, Invocation call, Summary summary) {
    this.at = at;
    this.call = call;
    this.summary = summary;
    places = new int[call.types.length + 1];
    places[0] = at.variables.scratch;
    for (int i = 0; i < call.types.length; i++) {
      places[i + 1] = places[i] + call.types[i].getSize();
    }
    label = at.stack.unusedTemporary(call.allLabels());
    ofResult = at.stack.unusedTemporary(call.allLabels().with(new Shadow(label)));
  }

  static int scratchFor(MethodInsnNode call) {
    return (Type.getArgumentsAndReturnSizes(call.desc) >> 2)
        + Type.getReturnType(call.desc).getSize();
  }

  void weave(boolean dispatches) {
    // The receiver stays where it is, so that the JVM can still say why it is null.
    int first = call.hasReceiver && !replacesReceiver() ? 1 : 0;
    for (int i = call.types.length - 1; i >= 0; i--) {
      if (i < first) {
        at.before.op(Opcodes.DUP);
      }
      at.before.store(call.types[i], places[i]);
    }
    at.before.label(call.allLabels()).storeLabel(label);
    run(summary.before, at.before);
    for (int i = first; i < call.types.length; i++) {
      at.before.load(call.types[i], places[i]);
    }
    if (summary.kind == Summary.Kind.AROUND) {
      call.passLabels(dispatches);
    } else if (summary.kind == Summary.Kind.KERNEL) {
      // For an exception, which may quote the arguments.
      at.before.pass(new Shadow(label));
    }
    if (summary.kind != Summary.Kind.LEAF) {
      at.after.take().storeLabel(ofResult);
    }
    boolean returns = call.result.getSize() > 0;
    if (returns && !summary.after.isEmpty()) {
      at.after
          .op(call.result.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP)
          .store(call.result, places[call.types.length]);
    }
    run(summary.after, at.after);
    boolean asUsual = summary.kind == Summary.Kind.AROUND && summary.after.isEmpty();
    at.stack.push(new Shadow(asUsual ? ofResult : label), call.result.getSize());
  }

  private boolean replacesReceiver() {
    for (Summary.Step step : summary.before) {
      if ("0".equals(step.target)) {
        return true;
      }
    }
    return false;
  }

  private void run(List<Summary.Step> steps, Code code) {
    for (Summary.Step step : steps) {
      String target = step.target;
      boolean toField = target != null && target.indexOf('.') > 0;
      if (target != null && toField) {
        loadValue(target.substring(0, target.indexOf('.')), code);
      } else if ("r".equals(target)) {
        code.op(call.result.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
      }
      Type[] parameters = Type.getArgumentTypes(step.descriptor);
      for (int i = 0; i < step.operands.length; i++) {
        if (load(step.operands[i], code).getSort() != Type.LONG
            && parameters[i].getSort() == Type.LONG) {
          code.op(Opcodes.I2L);
        }
      }
      code.load(Type.INT_TYPE, label).call(step.owner, step.name, step.descriptor);
      if (target == null) {
        code.storeLabel(label);
      } else if (toField) {
        code.add(fieldOf(Opcodes.PUTFIELD, target));
      } else {
        replace(target, code);
      }
    }
  }

  private void replace(String target, Code code) {
    int index = indexOf(target);
    Type type = typeOf(index);
    if (Code.isReference(type)) {
      code.cast(type);
    }
    code.store(type, places[index]);
    if (target.equals("r")) {
      code.load(type, places[index]);
    }
  }

  private Type load(String operand, Code code) {
    String rest = operand.substring(1);
    switch (operand.charAt(0)) {
      case '#' -> code.constant(Integer.parseInt(rest));
      case '"' -> code.add(new LdcInsnNode(rest.replace('_', ' ')));
      case '\'' ->
          code.label(
              rest.equals("r")
                  ? new Shadow(ofResult)
                  : rest.equals("c") ? at.control : call.labels[Integer.parseInt(rest)]);
      default -> {
        return loadValue(operand, code);
      }
    }
    return Type.INT_TYPE;
  }

  private Type loadValue(String operand, Code code) {
    int dot = operand.indexOf('.');
    int index = indexOf(dot < 0 ? operand : operand.substring(0, dot));
    code.load(typeOf(index), places[index]);
    if (dot < 0) {
      return typeOf(index);
    }
    FieldInsnNode field = fieldOf(Opcodes.GETFIELD, operand);
    code.add(field);
    return Type.getType(field.desc);
  }

  private int indexOf(String operand) {
    return operand.equals("r") ? call.types.length : Integer.parseInt(operand);
  }

  private Type typeOf(int index) {
    return index == call.types.length ? call.result : call.types[index];
  }

  private static FieldInsnNode fieldOf(int opcode, String operand) {
    String[] parts = operand.split("\\.", -1);
    return new FieldInsnNode(opcode, parts[1], parts[2], parts[3]);
  }
}
