package dev.genet.internal.typecheck.flow;

import dev.genet.internal.typecheck.flow.PointerProgram.Action;
import dev.genet.internal.typecheck.flow.PointerProgram.MethodSymbol;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import soot.Local;
import soot.Modifier;
import soot.RefType;
import soot.Scene;
import soot.SootClass;
import soot.SootField;
import soot.SootMethod;
import soot.SootMethodRef;
import soot.Value;
import soot.VoidType;
import soot.jimple.InvokeExpr;
import soot.jimple.Jimple;
import soot.jimple.JimpleBody;
import soot.jimple.NewExpr;
import soot.jimple.NullConstant;
import soot.jimple.Stmt;

/** Reads a {@link SparkInput} into Soot's scene, in the order in which it is written. */
final class JimpleProgram {
  private static final Action[] ACTIONS = Action.values();

  final List<SootField> fields = new ArrayList<>();
  final List<SootMethod> methods = new ArrayList<>();
  final List<NewExpr> objects = new ArrayList<>();
  final List<Local> askedVariables = new ArrayList<>();
  final List<SootField> askedStatics = new ArrayList<>();
  final SootField escaped;

  private final IntBuffer in;
  private final Jimple jimple = Jimple.v();
  private final List<SootClass> classes = new ArrayList<>();
  private final List<SootMethodRef> references = new ArrayList<>();
  private final List<Local> variables = new ArrayList<>();

  JimpleProgram(byte[] input) {
    in = ByteBuffer.wrap(input).asIntBuffer();
    repeat(this::readClass);
    // Spark asks for it, though nothing here throws.
    declare("java.lang.Throwable", 0, classes.get(0));
    classes.forEach(type -> repeat(() -> type.addInterface(classes.get(in.get()))));
    repeat(this::readField);
    repeat(this::readMethod);
    repeat(() -> objects.add(jimple.newNewExpr(classes.get(in.get()).getType())));
    methods.forEach(this::readBody);
    repeat(() -> askedVariables.add((Local) readVariable()));
    repeat(() -> askedStatics.add(fields.get(in.get())));
    escaped = fields.get(in.get());
  }

  private void readClass() {
    int modifiers = in.get() == 1 ? Modifier.INTERFACE : 0;
    int parent = in.get();
    classes.add(
        parent == SparkInput.NONE
            ? declare("java.lang.Object", modifiers, null)
            : declare("C" + classes.size(), modifiers, classes.get(parent)));
  }

  private void readField() {
    SootClass owner = classes.get(in.get());
    SootField field = new SootField("f" + fields.size(), root(), access(in.get() == 1));
    owner.addField(field);
    fields.add(field);
  }

  private void readMethod() {
    SootClass owner = classes.get(in.get());
    int selector = in.get();
    boolean isStatic = selector == MethodSymbol.STATIC;
    SootMethod method =
        new SootMethod(
            isStatic ? "s" + methods.size() : "v" + selector,
            Collections.nCopies(in.get() - (isStatic ? 0 : 1), root()),
            in.get() == 1 ? root() : VoidType.v(),
            access(isStatic));
    owner.addMethod(method);
    methods.add(method);
    references.add(method.makeRef());
  }

  private void readBody(SootMethod method) {
    int length = in.get();
    if (length == SparkInput.NONE) {
      method.setModifiers(method.getModifiers() | Modifier.ABSTRACT);
      return;
    }
    JimpleBody body = jimple.newBody(method);
    method.setActiveBody(body);
    for (int i = 0; i < length; i++) {
      body.getUnits().getNonPatchingChain().add(readStatement(method));
    }
  }

  private Stmt readStatement(SootMethod method) {
    Action action = ACTIONS[in.get()];
    int subject = in.get();
    Value result = readVariable();
    List<Value> operands = new ArrayList<>();
    repeat(() -> operands.add(readVariable()));
    return switch (action) {
      case RECEIVE -> jimple.newIdentityStmt(result, parameter(method, subject));
      case NEW -> jimple.newAssignStmt(result, objects.get(subject));
      case COPY -> jimple.newAssignStmt(result, operands.get(0));
      case LOAD -> jimple.newAssignStmt(result, field(subject, operands, 0));
      case STORE -> jimple.newAssignStmt(field(subject, operands, 1), operands.get(0));
      case RETURN -> jimple.newReturnStmt(operands.get(0));
      case CALL ->
          result instanceof Local
              ? jimple.newAssignStmt(result, call(subject, operands))
              : jimple.newInvokeStmt(call(subject, operands));
    };
  }

  private Value parameter(SootMethod method, int index) {
    int declared = method.isStatic() ? index : index - 1;
    return declared < 0
        ? jimple.newThisRef(method.getDeclaringClass().getType())
        : jimple.newParameterRef(root(), declared);
  }

  private Value field(int number, List<Value> operands, int holder) {
    SootField field = fields.get(number);
    return field.isStatic()
        ? jimple.newStaticFieldRef(field.makeRef())
        : jimple.newInstanceFieldRef(operands.get(holder), field.makeRef());
  }

  private InvokeExpr call(int number, List<Value> operands) {
    SootMethodRef target = references.get(number);
    if (target.isStatic()) {
      return jimple.newStaticInvokeExpr(target, operands);
    }
    Local receiver = (Local) operands.get(0);
    List<Value> arguments = operands.subList(1, operands.size());
    return target.getDeclaringClass().isInterface()
        ? jimple.newInterfaceInvokeExpr(receiver, target, arguments)
        : jimple.newSpecialInvokeExpr(receiver, target, arguments);
  }

  private Value readVariable() {
    int number = in.get();
    if (number == variables.size()) {
      int type = in.get();
      variables.add(
          jimple.newLocal("v", type == SparkInput.NONE ? root() : classes.get(type).getType()));
    }
    return number == SparkInput.NONE ? NullConstant.v() : variables.get(number);
  }

  private void repeat(Runnable reader) {
    for (int left = in.get(); left > 0; left--) {
      reader.run();
    }
  }

  private RefType root() {
    return classes.get(0).getType();
  }

  private static SootClass declare(String name, int modifiers, @Nullable SootClass parent) {
    SootClass made = new SootClass(name, Modifier.PUBLIC | modifiers);
    made.setSuperclass(parent);
    Scene.v().addClass(made);
    return made;
  }

  private static int access(boolean isStatic) {
    return Modifier.PUBLIC | (isStatic ? Modifier.STATIC : 0);
  }
}
