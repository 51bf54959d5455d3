package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * An inclusion-based points-to analysis that builds its call graph as it goes. A subclass says
 * which calls are worth following, and what stands for everything else.
 */
public abstract class HeapAnalysis {
  public static final Type OBJECT = Type.getType(Object.class);

  public final Program program;
  public final Heap heap = new Heap();
  final Dispatch dispatch = new Dispatch(this);
  final JdkModel jdk = new JdkModel(this);

  protected HeapAnalysis(Program program) {
    this.program = program;
  }

  /** What stands for the numbers, strings and other values that never change. */
  protected abstract Pointer values(Point at);

  /** What an instruction gets from code that is not analysed. */
  protected abstract Pointer unknown(Point at, Type type);

  /** The object that has this static field as one of its fields. */
  protected abstract Pointer holderOf(Point at, FieldInfo field);

  /** What a static method of this class locks. */
  protected abstract Pointer classObject(Point at, Type type);

  /** The program's classes that an object of unknown class may have, below {@code type}. */
  protected abstract List<ClassInfo> classesOf(HeapObject object, ClassInfo type);

  /** Calls {@link #dispatch} for each of those classes that matters, now or later. */
  protected abstract void callOnUnknown(Call call, HeapObject receiver, ClassInfo named);

  /** Leads to {@link #bind} or to {@link #skip}, now or later. */
  protected abstract void follow(Call call, MethodInfo target);

  /** Hears of each call that an instruction or the JDK makes. */
  protected void onCall(Call call) {}

  /** Hears of each class that an instruction may initialize. */
  protected void onUse(Point at, ClassInfo type) {}

  /**
   * Hears of each {@code ==} between references, and of what the JDK compares by {@code equals}.
   */
  protected void onComparison(Point at, Pointer left, Pointer right, boolean byEquals) {}

  /**
   * The JDK wraps these objects in one of that type, which the analysis does not tell from them.
   */
  protected void onWrapping(Pointer objects, Type wrapper) {}

  /** What a call of the JDK gets out of these containers. */
  protected Pointer takeFrom(Call call, Pointer containers) {
    return heap.load(containers, Slot.CONTENTS);
  }

  protected void putInto(Call call, Pointer containers, Pointer values) {
    heap.store(containers, Slot.CONTENTS, values);
  }

  /** Stands for one call of a method whose code is not followed. Control never enters it. */
  protected final Activation standIn(MethodInfo method, Side side, Point caller) {
    Activation activation = new Activation(method, side, caller, false, heap);
    activation.callers.add(caller);
    return activation;
  }

  /** Whether instructions that yield such values still pass on what they are given. */
  protected boolean follows(Type type) {
    return !Heap.isValue(type);
  }

  /** Whether a read of the JDK's containers may change them, as in a map in access order. */
  protected boolean lookupsReorder() {
    return false;
  }

  protected HeapObject allocate(Point at, Type type) {
    return new HeapObject(type, true, at.activation().side, at);
  }

  /** Stands in for a call whose code is not analysed. */
  protected void skip(Call call) {
    for (int i = 0; i < call.operands().size(); i++) {
      if (!Heap.isValue(call.typeOf(i))) {
        heap.escape(call.operands().get(i));
      }
    }
    unknown(call.at(), call.resultType()).flowTo(call.result());
  }

  /** As {@link #skip}, but the code is taken to read its operands and to run its functions. */
  protected final void guess(Call call) {
    jdk.guess(call);
  }

  /** Has a call run what it selects in this class, or what the JDK does if that is null. */
  protected final void dispatch(Call call, HeapObject receiver, @Nullable ClassInfo type) {
    dispatch.select(call, receiver, type);
  }

  /** A new activation, whose code has been read. */
  protected final Activation activate(
      MethodInfo method, Side side, @Nullable Point caller, boolean spawned) {
    Activation activation = new Activation(method, side, caller, spawned, heap);
    onActivation(activation);
    new Interpreter(this, activation).run();
    return activation;
  }

  /** Hears of an activation before its code is read. */
  protected void onActivation(Activation activation) {}

  protected final void bind(Call call, Activation callee) {
    callee.addCaller(call.at());
    for (int i = 0; i < call.operands().size(); i++) {
      call.operands().get(i).flowTo(callee.parameter(i));
    }
    callee.result.flowTo(call.result());
  }

  /** False if the analysis has now taken too many steps, and has stopped short. */
  protected final boolean propagate(long mostSteps) {
    return heap.propagate(mostSteps);
  }

  public final @Nullable ClassInfo classOf(Type type) {
    return program.classOf(type);
  }

  /** Its class, if that is known and is the program's. */
  public final @Nullable ClassInfo programClassOf(HeapObject object) {
    ClassInfo type = object.exact && object.lambda() == null ? classOf(object.type) : null;
    return type == null || type.isPlatform() ? null : type;
  }

  /** False only if it surely is no instance of this class of the program. */
  public final boolean mayBe(HeapObject object, ClassInfo type) {
    if (!object.exact || type.isPlatform() || object.lambda() != null) {
      return true;
    }
    ClassInfo own = programClassOf(object);
    return own != null && own.supertypes().contains(type);
  }

  public static boolean hasCode(MethodInfo method) {
    return method.node().instructions.size() > 0;
  }
}
