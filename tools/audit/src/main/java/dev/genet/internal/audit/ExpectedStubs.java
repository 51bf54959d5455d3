package dev.genet.internal.audit;

import static org.apache.bcel.Const.ACC_PRIVATE;
import static org.apache.bcel.Const.ACC_PUBLIC;
import static org.apache.bcel.Const.ACC_TRANSIENT;
import static org.apache.bcel.Const.GETFIELD;
import static org.apache.bcel.Const.GETSTATIC;
import static org.apache.bcel.Const.INVOKEVIRTUAL;
import static org.apache.bcel.Const.PUTFIELD;

import dev.genet.internal.audit.Blueprint.Body;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.bcel.generic.InstructionConst;
import org.apache.bcel.generic.InstructionFactory;
import org.apache.bcel.generic.Type;

/** The class that stands for each kind of the host's objects, as docs/formats.md gives it. */
final class ExpectedStubs implements GeneratedKind {
  private static final String HOST_OBJECT = "dev.genet.internal.enclave.HostObject";
  private static final String TIE = "Ldev/genet/internal/enclave/HostObject;";
  private static final String FIELD = "genet$host";
  private static final String OBJECT = "Ljava/lang/Object;";

  @Override
  public boolean reserves(String name) {
    return name.endsWith("$GenetStub")
        || name.contains("$GenetStub$")
        || name.endsWith(FlowKind.STUB);
  }

  /** A stub that is part of Genet's runtime is compared with the rest of that. */
  @Override
  public List<Blueprint> expectedIn(Enclave enclave) {
    return enclave.boundary.stubs().stream()
        .filter(stub -> reserves(stub.name()) || !ClassFile.isGenets(stub.name()))
        .map(stub -> blueprintOf(enclave, stub))
        .toList();
  }

  private static Blueprint blueprintOf(Enclave enclave, Boundary.Stub stub) {
    // A flow's stub has only its port, and a facade gives it the JDK's type.
    FlowKind flow = FlowKind.ofStub(stub);
    List<String> types = flow == null ? stub.types() : List.of(flow.port);
    List<String> interfaces = new ArrayList<>(types);
    String parent =
        interfaces.isEmpty() || enclave.isInterface(interfaces.get(0))
            ? "java.lang.Object"
            : interfaces.remove(0);
    interfaces.add("dev.genet.internal.enclave.Tied");
    String name = stub.name();
    Blueprint type = new Blueprint(name, parent, interfaces.toArray(String[]::new));
    type.mayHaveTraps = true;
    type.field(ACC_PRIVATE | ACC_TRANSIENT, FIELD, TIE);
    type.method(
        ACC_PUBLIC,
        FIELD,
        "()" + TIE,
        code -> code.loadReference(0).access(GETFIELD, name, FIELD, TIE));
    type.method(
        ACC_PUBLIC,
        FIELD,
        "(" + TIE + ")V",
        code -> code.loadReference(0).loadReference(1).access(PUTFIELD, name, FIELD, TIE));
    for (int i = 0; i < stub.methods().size(); i++) {
      int index = i;
      Member method = enclave.boundary.callbackMethods().get(stub.methods().get(index));
      type.method(
          ACC_PUBLIC,
          method.name(),
          method.descriptor(),
          code -> {
            code.loadReference(0).access(GETFIELD, name, FIELD, TIE).push(index);
            if (method.name().equals("equals") && method.descriptor().equals("(" + OBJECT + ")Z")) {
              compare(code, types);
            } else {
              forward(code, method.descriptor(), HOST_OBJECT, "I");
            }
          });
    }
    return type;
  }

  private static void compare(Body code, List<String> types) {
    code.loadReference(0).push(0);
    types.forEach(type -> code.loadReference(1).test(type).add(InstructionConst.IOR));
    code.loadReference(1)
        .call(INVOKEVIRTUAL, HOST_OBJECT, "isEqual", "(I" + OBJECT + "Z" + OBJECT + ")Z");
  }

  /** Calls {@code owner}'s method {@code call}, whose receiver and {@code key} are on the stack. */
  static void forward(Body code, String descriptor, String owner, String key) {
    Type[] parameters = Type.getArgumentTypes(descriptor);
    Type result = Type.getReturnType(descriptor);
    // One more than there are parameters: the last is free for the array of primitives.
    int[] variables = new int[parameters.length + 1];
    variables[0] = 1;
    for (int i = 0; i < parameters.length; i++) {
      variables[i + 1] = variables[i] + parameters[i].getSize();
    }
    int bits = variables[parameters.length];

    int primitives = (int) Arrays.stream(parameters).filter(Conversions::isPrimitive).count();
    if (primitives > 0 || Conversions.isPrimitive(result)) {
      code.push(Math.max(1, primitives)).makeArray(Type.LONG);
    } else {
      code.access(GETSTATIC, "dev.genet.internal.wire.Operands", "NO_BITS", "[J");
    }
    for (int i = 0, next = 0; i < parameters.length; i++) {
      if (Conversions.isPrimitive(parameters[i])) {
        code.add(InstructionConst.DUP)
            .push(next++)
            .load(parameters[i].getSignature(), variables[i]);
        Conversions.toBits(code, parameters[i]).add(InstructionConst.LASTORE);
      }
    }
    code.add(InstructionConst.DUP).add(InstructionFactory.createStore(Type.OBJECT, bits));

    code.push(1 + parameters.length).makeArray(Type.OBJECT);
    code.add(InstructionConst.DUP).push(0).loadReference(0).add(InstructionConst.AASTORE);
    for (int i = 0; i < parameters.length; i++) {
      if (!Conversions.isPrimitive(parameters[i])) {
        code.add(InstructionConst.DUP).push(i + 1).loadReference(variables[i]);
        code.add(InstructionConst.AASTORE);
      }
    }
    code.call(INVOKEVIRTUAL, owner, "call", "(" + key + "[J[" + OBJECT + ")" + OBJECT);

    if (Conversions.isPrimitive(result)) {
      code.add(InstructionConst.POP).loadReference(bits).push(0).add(InstructionConst.LALOAD);
      Conversions.fromBits(code, result);
    } else if (result.equals(Type.VOID)) {
      code.add(InstructionConst.POP);
    } else {
      Conversions.narrow(code, result);
    }
  }
}
