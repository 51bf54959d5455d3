package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Applies, in place of a call of the JDK, what {@link JdkMethods} says of it. */
final class JdkModel {
  private static final Pattern FUNCTION =
      Pattern.compile(
          "java/util/(function/.*|Comparator|TimerTask|concurrent/Callable)|java/lang/(Runnable|Thread)");
  private static final Pattern CONTAINER =
      Pattern.compile(
          "java/util/(\\w*(Collection|List|Set|Map|Queue)|stream/\\w*Stream)|java/lang/Iterable");
  private static final Pattern COMPARES_ELEMENTS =
      Pattern.compile(
          "java/util/.*(Set|Map|Hashtable|Properties|Queue|Collection)\\.(?!size|isEmpty|forEach|stream|peek|toArray).*"
              + "|.*\\.(contains.*|.*[iI]ndexOf|remove|removeAll|retainAll|.*[sS]ort.*|distinct|collect|min|max)");

  private static final Pattern LOOKS_UP =
      Pattern.compile(
          "java/util/(.*(Set|Map|Hashtable)\\.(add|put|get|compute|merge|containsKey)\\w*|.*\\.(contains|remove|(lastI|i)ndexOf))"
              + "\\(Ljava/lang/Object;");
  private static final Pattern SORTED =
      Pattern.compile("java/util/(Tree|concurrent/ConcurrentSkipList).*");

  private final HeapAnalysis analysis;
  private final Heap heap;
  private final Upcalls upcalls;
  private final Futures futures;

  JdkModel(HeapAnalysis analysis) {
    this.analysis = analysis;
    heap = analysis.heap;
    upcalls = new Upcalls(analysis);
    futures = new Futures(analysis);
  }

  void apply(Call call, MethodInfo target) {
    JdkMethods.Behaviour behaviour = JdkMethods.behaviourOf(target);
    boolean clonesObject =
        target.name().equals("clone") && call.target().getOpcode() == Opcodes.INVOKESPECIAL;
    if (behaviour == null || clonesObject) {
      analysis.skip(call);
      return;
    }
    Pointer subject = call.operands().isEmpty() ? heap.pointer() : call.operands().get(0);
    if (call.target().getOpcode() == Opcodes.INVOKESPECIAL || !call.hasReceiver()) {
      // No dispatch has looked at the subject's class.
      if (behaviour != JdkMethods.Behaviour.NOTHING && behaviour != JdkMethods.Behaviour.VIEWS) {
        subject.forEach(upcalls::escapeIfOverriding);
      }
    }
    switch (behaviour) {
      case NOTHING -> analysis.values(call.at()).flowTo(call.result());
      case COMPARES, PRINTS -> read(call, target, behaviour == JdkMethods.Behaviour.PRINTS);
      case APPENDS -> {
        call.arguments().forEach(argument -> inspect(call, argument, true));
        write(call, Access.Kind.CHANGE, subject, null);
        subject.flowTo(call.result());
      }
      case VIEWS -> {
        if (call.target().owner.equals("java/util/Collections")) {
          analysis.onWrapping(subject, call.resultType());
        }
        supplied(call, heap.pointer());
        subject.flowTo(call.result());
      }
      case ENTRIES -> {
        Pointer view = made(call);
        heap.store(view, Slot.CONTENTS, subject);
        heap.store(view, Slot.BACKING, subject);
      }
      case GETS, GETS_OR -> get(call, subject, behaviour == JdkMethods.Behaviour.GETS_OR);
      case PUTS -> change(call, subject, Access.Kind.CHANGE, true);
      case SETS -> change(call, subject, Access.Kind.REPLACE, true);
      case REMOVES -> change(call, subject, Access.Kind.REMOVE, false);
      case CLEARS -> change(call, subject, Access.Kind.REPLACE, false);
      case COPIES, MAPS -> copy(call, subject, behaviour == JdkMethods.Behaviour.MAPS);
      case TO_ARRAY, ARRAY_COPY -> {
        Pointer array = call.operands().get(behaviour == JdkMethods.Behaviour.TO_ARRAY ? 1 : 2);
        Pointer elements = contents(call, subject);
        write(call, Access.Kind.CHANGE, array, elements);
        array.flowTo(call.result());
      }
      case WRAPS -> heap.store(made(call), Slot.BACKING, call.arguments().get(0));
      case FILLS, MOVES -> move(call, subject);
      case BACKING_ARRAY -> {
        subject.flowTo(call.result());
        heap.load(subject, Slot.BACKING).flowTo(call.result());
      }
      case SPAWNS -> spawn(call);
      case RUNS ->
          upcalls
              .invoke(call, call.typeOf(1), call.operands().get(1), heap.pointer(), false)
              .flowTo(call.result());
      case BINDS -> {
        write(call, Access.Kind.REPLACE, call.arguments().get(0), call.arguments().get(1));
        made(call);
      }
      case LOCKS -> record(call, Access.Kind.LOCK, subject, Slot.MONITOR, null);
      case UNLOCKS -> record(call, Access.Kind.UNLOCK, subject, Slot.MONITOR, null);
      case WAITS -> record(call, Access.Kind.WAIT, subject, Slot.MONITOR, null);
      case NOTIFIES -> record(call, Access.Kind.NOTIFY, subject, Slot.MONITOR, null);
    }
  }

  void guess(Call call) {
    boolean ofFuture = Futures.isFuture(call.target().owner);
    Pointer outcome = ofFuture ? futures.outcomeFor(call) : heap.pointer();
    Pointer returned = heap.pointer();
    for (int i = 0; i < call.operands().size(); i++) {
      Pointer operand = call.operands().get(i);
      record(call, Access.Kind.READ, operand, Slot.CONTENTS, null);
      if (i > 0 || !call.hasReceiver()) {
        Pointer lambdas = heap.pointer();
        operand.forEach(
            object -> {
              if (object.lambda() != null) {
                lambdas.add(object);
              }
            });
        upcalls.invoke(call, call.typeOf(i), lambdas, outcome, false).flowTo(returned);
      }
    }
    if (ofFuture) {
      futures.passOn(call, outcome, returned);
    }
  }

  void print(Call call) {
    for (int i = 0; i < call.operands().size(); i++) {
      if (!Heap.isValue(call.typeOf(i))) {
        inspect(call, call.operands().get(i), true);
      }
    }
  }

  /** Reads these objects and all that they contain, through the methods that every object has. */
  void inspect(Call call, Pointer objects, boolean prints) {
    Pointer all = heap.pointer();
    objects.flowTo(all);
    heap.load(all, Slot.CONTENTS).flowTo(all);
    heap.load(all, Slot.BACKING).flowTo(all);
    record(call, Access.Kind.READ, all, Slot.CONTENTS, null);
    upcalls.callBack(call, all, all, prints);
  }

  private void read(Call call, MethodInfo target, boolean prints) {
    Pointer operands = heap.pointer();
    // A call of super in equals or hashCode looks only at identity.
    boolean ofObject = target.owner().node().superName == null;
    for (int i = 0; i < call.operands().size(); i++) {
      if (isFunction(call, i)) {
        upcalls.invoke(
            call, call.typeOf(i), call.operands().get(i), contents(call, operands), false);
      } else if (!Heap.isValue(call.typeOf(i))) {
        call.operands().get(i).flowTo(operands);
      }
    }
    if (target.name().equals("equals") && call.operands().size() == 2) {
      analysis.onComparison(call.at(), call.operands().get(0), call.operands().get(1), true);
    }
    if (!ofObject || call.target().getOpcode() != Opcodes.INVOKESPECIAL) {
      inspect(call, operands, prints);
    }
    analysis.unknown(call.at(), call.resultType()).flowTo(call.result());
  }

  private void get(Call call, Pointer subject, boolean orSupplied) {
    Pointer elements = contents(call, subject);
    elements.flowTo(call.result());
    Pointer supplied = supplied(call, elements);
    if (orSupplied) {
      // A key that is only looked for is no result.
      int last = call.operands().size() - 1;
      (isFunction(call, last) ? supplied : call.operands().get(last)).flowTo(call.result());
    } else if (call.target().name.equals("orElseThrow")) {
      heap.escape(supplied);
    }
    if (analysis.lookupsReorder()
        && call.target().name.matches("get|getOrDefault")
        && call.target().desc.startsWith("(Ljava/lang/Object;")) {
      write(call, Access.Kind.CHANGE, subject, null);
    }
  }

  private void change(Call call, Pointer subject, Access.Kind kind, boolean stores) {
    AbstractInsnNode next = call.at().instruction().getNext();
    boolean resultUsed =
        call.resultType().getSort() != Type.VOID
            && next.getOpcode() != Opcodes.POP
            && next.getOpcode() != Opcodes.POP2;
    Pointer elements = resultUsed ? contents(call, subject) : heap.load(subject, Slot.CONTENTS);
    Pointer supplied = supplied(call, elements);
    write(call, kind, subject, stores ? supplied : null);
    elements.flowTo(call.result());
    if (stores && call.target().name.matches("compute.*|merge|.*AndGet")) {
      supplied.flowTo(call.result());
    }
  }

  private void copy(Call call, Pointer subject, boolean maps) {
    boolean constructs = call.target().name.equals(MethodInfo.CONSTRUCTOR);
    Pointer elements = heap.pointer();
    if (call.hasReceiver() && !constructs) {
      contents(call, subject).flowTo(elements);
    }
    Pointer made = made(call);
    boolean ofThread = call.target().owner.matches("java/lang/Thread(\\$Builder.*)?");
    Pointer supplied = ofThread ? heap.pointer() : supplied(call, elements, 0);
    heap.store(made, Slot.CONTENTS, supplied);
    if (!maps) {
      heap.store(made, Slot.CONTENTS, elements);
    }
    for (int i = call.hasReceiver() ? 1 : 0; i < call.operands().size(); i++) {
      Pointer argument = call.operands().get(i);
      if (isFunction(call, i)) {
        heap.store(made, Slot.FUNCTIONS, argument);
      } else if (call.target().name.equals("collect")) {
        argument.forEach(
            collector -> {
              if (!collector.exact || analysis.programClassOf(collector) != null) {
                heap.escape(elements);
                analysis.unknown(call.at(), call.resultType()).flowTo(call.result());
              }
            });
      }
    }
    if (call.hasReceiver() && !constructs) {
      heap.store(made, Slot.FUNCTIONS, heap.load(subject, Slot.FUNCTIONS));
    }
  }

  private Pointer supplied(Call call, Pointer elements) {
    return supplied(call, elements, 1);
  }

  /**
   * The arguments from this operand on, what those hold that are containers, and what those return
   * that are functions. The functions get all of that, and the subject's elements.
   */
  private Pointer supplied(Call call, Pointer elements, int firstStatic) {
    Pointer supplied = heap.pointer();
    Pointer given = heap.pointer();
    Pointer plain = heap.pointer();
    elements.flowTo(given);
    plain.flowTo(given);
    plain.flowTo(supplied);
    for (int i = call.hasReceiver() ? 1 : firstStatic; i < call.operands().size(); i++) {
      Type type = call.typeOf(i);
      Pointer argument = call.operands().get(i);
      if (isFunction(call, i)) {
        upcalls.invoke(call, type, argument, given, false).flowTo(supplied);
      } else if (type.getSort() == Type.ARRAY || matches(CONTAINER, type)) {
        contents(call, argument).flowTo(plain);
      } else if (type.equals(HeapAnalysis.OBJECT) || type.getClassName().equals("java.lang.Enum")) {
        argument.flowTo(plain);
      } else if (!Heap.isValue(type) && !call.target().name.equals("collect")) {
        heap.escape(argument);
      }
    }
    if (COMPARES_ELEMENTS.matcher(call.target().owner + '.' + call.target().name).matches()) {
      Pointer compared = heap.pointer();
      boolean byKey = call.target().owner.matches(".*(Set|Map|Hashtable|Properties)");
      (byKey ? keyOf(call, supplied) : given).flowTo(compared);
      heap.load(compared, Slot.CONTENTS).flowTo(compared);
      record(call, Access.Kind.READ, compared, Slot.CONTENTS, null);
      upcalls.callBack(call, compared, given, false);
    }
    if (LOOKS_UP
        .matcher(call.target().owner + '.' + call.target().name + call.target().desc)
        .lookingAt()) {
      noteLookup(call);
    }
    return supplied;
  }

  /** A sorted container asks its comparator, and one on the other side gets a copy of the key. */
  private void noteLookup(Call call) {
    Pointer elements = heap.pointer();
    call.operands()
        .get(0)
        .forEach(
            container -> {
              if (container.side == call.at().activation().side
                  && !matches(SORTED, container.type)) {
                heap.field(container, Slot.CONTENTS).flowTo(elements);
              }
            });
    analysis.onComparison(call.at(), call.operands().get(1), elements, true);
  }

  /** A map hashes its key, and not the value that follows. */
  private static Pointer keyOf(Call call, Pointer supplied) {
    return call.hasReceiver() && call.target().desc.startsWith("(Ljava/lang/Object;")
        ? call.operands().get(1)
        : supplied;
  }

  private void move(Call call, Pointer subject) {
    boolean hasPosition = call.target().owner.matches("java/nio/.*|java/util/(Splittable)?Random");
    if (hasPosition || call.target().owner.startsWith("java/io/")) {
      record(call, Access.Kind.CHANGE, subject, Slot.CONTENTS, null);
    }
    contents(call, subject);
    for (int i = 1; i < call.operands().size(); i++) {
      if (call.typeOf(i).getSort() == Type.ARRAY) {
        write(call, Access.Kind.CHANGE, call.operands().get(i), null);
      }
    }
    subject.flowTo(call.result());
  }

  private void spawn(Call call) {
    Pointer future = made(call);
    for (int i = 0; i < call.operands().size(); i++) {
      Pointer operand = call.operands().get(i);
      heap.escape(operand);
      if (isFunction(call, i) || call.target().name.equals("start")) {
        Pointer tasks = heap.pointer();
        operand.flowTo(tasks);
        heap.load(operand, Slot.FUNCTIONS).flowTo(tasks);
        ClassInfo declared = analysis.classOf(call.typeOf(i));
        Type type =
            declared != null && declared.isInterface()
                ? call.typeOf(i)
                : Type.getType(Runnable.class);
        heap.store(future, Slot.CONTENTS, upcalls.invoke(call, type, tasks, heap.pointer(), true));
      }
    }
    heap.escape(future);
  }

  private Pointer contents(Call call, Pointer containers) {
    record(call, Access.Kind.READ, withBacking(containers), Slot.CONTENTS, null);
    if (call.operands().isEmpty() || containers != call.operands().get(0)) {
      containers.forEach(upcalls::escapeIfOverriding);
    }
    return analysis.takeFrom(call, containers);
  }

  private void write(Call call, Access.Kind kind, Pointer containers, @Nullable Pointer values) {
    record(call, kind, withBacking(containers), Slot.CONTENTS, values);
    if (values != null) {
      analysis.putInto(call, containers, values);
    }
  }

  private Pointer withBacking(Pointer views) {
    Pointer all = heap.pointer();
    views.flowTo(all);
    heap.load(all, Slot.BACKING).flowTo(all);
    return all;
  }

  /** The object that a constructor or a factory makes. */
  private Pointer made(Call call) {
    if (call.target().name.equals(MethodInfo.CONSTRUCTOR)) {
      return call.operands().get(0);
    }
    Type type = call.target().owner.startsWith("[") ? call.typeOf(0) : call.resultType();
    Pointer made = heap.pointer().add(analysis.allocate(call.at(), type));
    made.flowTo(call.result());
    return made;
  }

  private void record(
      Call call, Access.Kind kind, Pointer target, Slot slot, @Nullable Pointer value) {
    heap.record(new Access(call.at(), kind, target, slot, value, call.target()));
  }

  private static boolean isFunction(Call call, int operand) {
    return (operand > 0 || !call.hasReceiver()) && matches(FUNCTION, call.typeOf(operand));
  }

  private static boolean matches(Pattern names, Type type) {
    return type.getSort() == Type.OBJECT && names.matcher(type.getInternalName()).matches();
  }
}
