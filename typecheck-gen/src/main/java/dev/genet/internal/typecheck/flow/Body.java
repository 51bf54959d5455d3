package dev.genet.internal.typecheck.flow;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import soot.Local;
import soot.SootClass;
import soot.SootFieldRef;
import soot.SootMethod;
import soot.SootMethodRef;
import soot.Value;
import soot.VoidType;
import soot.jimple.InvokeExpr;
import soot.jimple.Jimple;
import soot.jimple.JimpleBody;
import soot.jimple.NullConstant;

/**
 * Writes one method's Jimple. Spark ignores the order of statements, so a body is only a set of
 * flows. A null local stands for a value that is no object: a primitive, or null itself.
 */
final class Body {
  final SootMethod method;

  /** Whether its calls of entry methods cross the boundary. */
  final boolean onHost;

  private final SootClass root;
  private final JimpleBody code;
  private final Jimple jimple = Jimple.v();
  private final Map<SootFieldRef, Local> statics = new HashMap<>(4);
  private final List<Local> parameters = new ArrayList<>();

  Body(SootClass root, SootMethod method, boolean onHost) {
    this.root = root;
    this.method = method;
    this.onHost = onHost;
    method.setModifiers(method.getModifiers() & ~Modifier.ABSTRACT);
    code = jimple.newBody(method);
    method.setActiveBody(code);
    if (!method.isStatic()) {
      parameter(jimple.newThisRef(method.getDeclaringClass().getType()));
    }
    for (int i = 0; i < method.getParameterCount(); i++) {
      parameter(jimple.newParameterRef(root.getType(), i));
    }
  }

  /** The receiver, if there is one, and then the parameters that are followed. */
  List<Local> parameters() {
    return parameters;
  }

  Local newLocal() {
    return newLocal(root);
  }

  Local valueOf(Value expression) {
    Local result = newLocal();
    assign(result, expression);
    return result;
  }

  void assign(Value target, @Nullable Value source) {
    if (source != null) {
      code.getUnits().getNonPatchingChain().add(jimple.newAssignStmt(target, source));
    }
  }

  @Nullable Local union(@Nullable Local one, @Nullable Local other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    Local both = valueOf(one);
    assign(both, other);
    return both;
  }

  /** Spark keeps out of a variable what does not have its type. */
  @Nullable Local filter(@Nullable Local value, SootClass type) {
    if (value == null || type == root || value.getType() == type.getType()) {
      return value;
    }
    Local typed = newLocal(type);
    assign(typed, value);
    return typed;
  }

  @Nullable Local load(@Nullable Local holder, SootFieldRef field) {
    return holder == null ? null : valueOf(jimple.newInstanceFieldRef(holder, field));
  }

  void store(@Nullable Local holder, SootFieldRef field, @Nullable Local value) {
    if (holder != null) {
      assign(jimple.newInstanceFieldRef(holder, field), value);
    }
  }

  Local loadStatic(SootFieldRef field) {
    return statics.computeIfAbsent(field, key -> valueOf(jimple.newStaticFieldRef(field)));
  }

  void storeStatic(SootFieldRef field, @Nullable Local value) {
    assign(jimple.newStaticFieldRef(field), value);
  }

  void giveBack(@Nullable Local result) {
    if (result != null && hasResult(method)) {
      code.getUnits().getNonPatchingChain().add(jimple.newReturnStmt(result));
    }
  }

  /** {@code arguments} are as {@link #parameters} has them. */
  @Nullable Local call(SootMethod callee, List<@Nullable Local> arguments) {
    List<Value> values = new ArrayList<>();
    arguments.forEach(argument -> values.add(argument == null ? NullConstant.v() : argument));
    SootMethodRef target = callee.makeRef();
    InvokeExpr call;
    if (callee.isStatic()) {
      call = jimple.newStaticInvokeExpr(target, values);
    } else if (values.remove(0) instanceof Local receiver) {
      SootClass owner = callee.getDeclaringClass();
      call =
          owner.isInterface()
              ? jimple.newInterfaceInvokeExpr(filter(receiver, owner), target, values)
              : jimple.newSpecialInvokeExpr(receiver, target, values);
    } else {
      return null;
    }
    if (hasResult(callee)) {
      return valueOf(call);
    }
    code.getUnits().getNonPatchingChain().add(jimple.newInvokeStmt(call));
    return null;
  }

  private static boolean hasResult(SootMethod method) {
    return !(method.getReturnType() instanceof VoidType);
  }

  private void parameter(Value source) {
    Local local = newLocal();
    code.getUnits().getNonPatchingChain().add(jimple.newIdentityStmt(local, source));
    parameters.add(local);
  }

  private Local newLocal(SootClass type) {
    return jimple.newLocal("v", type.getType());
  }
}
