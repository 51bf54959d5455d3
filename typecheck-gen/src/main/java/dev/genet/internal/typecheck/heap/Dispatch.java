package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the code that a call runs for each object that its receiver may be. */
final class Dispatch {
  private final HeapAnalysis analysis;
  private final Heap heap;

  /** For each call, the receivers by what they select and then where they live. */
  private final IdentityHashMap<Call, Map<List<Object>, Pointer>> receivers =
      new IdentityHashMap<>();

  private final Map<List<Object>, Call> indirect = new HashMap<>();

  Dispatch(HeapAnalysis analysis) {
    this.analysis = analysis;
    heap = analysis.heap;
  }

  void call(Call call) {
    MethodInsnNode target = call.target();
    MethodInfo resolved = resolve(target);
    analysis.onCall(call);
    if (resolved == null) {
      analysis.skip(call);
    } else if (!resolved.isVirtual()
        || target.getOpcode() == Opcodes.INVOKESPECIAL
        || target.owner.startsWith("[")
        || (Heap.isValue(call.typeOf(0)) && resolved.owner().has(Opcodes.ACC_FINAL))) {
      if (resolved.isStatic()) {
        analysis.onUse(call.at(), resolved.owner());
      }
      run(call, resolved);
    } else {
      ClassInfo named = analysis.program.get(target.owner);
      call.operands().get(0).forEach(receiver -> callOn(call, receiver, named));
    }
  }

  /**
   * A call that no instruction shows. Asking for it again adds to its operands, which keeps the
   * number of calls finite.
   */
  Call indirect(Call cause, Object reason, MethodInsnNode target, Side side, boolean spawns) {
    List<Object> key = List.of(cause.at(), reason, target.owner + target.name + target.desc);
    Call call = indirect.get(key);
    if (call == null) {
      int receiver = target.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
      List<Pointer> operands =
          Stream.generate(heap::pointer)
              .limit(receiver + Type.getArgumentCount(target.desc))
              .toList();
      call = new Call(cause.at(), target, operands, heap.pointer(), side, spawns);
      indirect.put(key, call);
      call(call);
    }
    return call;
  }

  private @Nullable MethodInfo resolve(MethodInsnNode target) {
    return target.owner.startsWith("[")
        ? analysis.program.get("java/lang/Object").resolveMethod(target.name + target.desc)
        : analysis.program.methodOf(target);
  }

  private void callOn(Call call, HeapObject receiver, ClassInfo named) {
    Lambda lambda = receiver.lambda();
    if (!receiver.exact) {
      analysis.callOnUnknown(call, receiver, named);
    } else if (lambda == null) {
      if (analysis.mayBe(receiver, named)) {
        select(call, receiver, analysis.programClassOf(receiver));
      }
    } else if (lambda.methodName().equals(call.target().name)
        && lambda.methodDescriptors().contains(call.target().desc)) {
      runBody(call, receiver, lambda);
    } else {
      ClassInfo type = analysis.classOf(lambda.result());
      select(call, receiver, type == null || type.isPlatform() ? null : type);
    }
  }

  void select(Call call, HeapObject receiver, @Nullable ClassInfo type) {
    MethodInfo resolved = Objects.requireNonNull(resolve(call.target()));
    List<MethodInfo> targets =
        type == null ? List.of() : type.select(resolved.signature(), resolved.isPackagePrivate());
    // The model takes a container for its own iterator, which the class then does not declare.
    for (MethodInfo target : targets.isEmpty() ? List.of(resolved) : targets) {
      boolean inJdk = target.owner().isPlatform();
      if (inJdk && type != null && JdkMethods.mayCallBack(type, target)) {
        call.operands().subList(1, call.operands().size()).forEach(heap::escape);
        heap.escaped().add(receiver);
        analysis.unknown(call.at(), call.resultType()).flowTo(call.result());
      }
      MethodInfo code = inJdk && resolved.owner().isPlatform() ? resolved : target;
      Map<List<Object>, Pointer> known = receivers.computeIfAbsent(call, key -> new HashMap<>(2));
      Pointer those = known.get(List.of(code, receiver.side));
      if (those == null) {
        those = heap.pointer().add(receiver);
        known.put(List.of(code, receiver.side), those);
        run(call.on(those, receiver.side), code);
      }
      those.add(receiver);
    }
  }

  private void run(Call call, MethodInfo target) {
    if (target.owner().isPlatform()) {
      analysis.jdk.apply(call, target);
    } else if (HeapAnalysis.hasCode(target)) {
      analysis.follow(call, target);
    } else {
      analysis.skip(call);
    }
  }

  private void runBody(Call call, HeapObject function, Lambda lambda) {
    Handle body = lambda.body();
    int opcode =
        lambda.hasStaticBody()
            ? Opcodes.INVOKESTATIC
            : lambda.dispatches() ? Opcodes.INVOKEVIRTUAL : Opcodes.INVOKESPECIAL;
    MethodInsnNode target =
        new MethodInsnNode(opcode, body.getOwner(), body.getName(), body.getDesc());
    Call inner = indirect(call, function, target, function.side, call.spawns());
    List<Pointer> given = new ArrayList<>();
    if (lambda.constructs()) {
      if (inner.operands().get(0).objects().isEmpty()) {
        inner.operands().get(0).add(analysis.allocate(call.at(), inner.typeOf(0)));
      }
      given.add(inner.operands().get(0));
    }
    for (int i = 0; i < lambda.operandCount(); i++) {
      given.add(heap.field(function, i));
    }
    given.addAll(call.arguments());
    for (int i = 0; i < Math.min(given.size(), inner.operands().size()); i++) {
      Pointer operand =
          analysis.follows(inner.typeOf(i)) ? given.get(i) : analysis.values(call.at());
      operand.flowTo(inner.operands().get(i));
    }
    (lambda.constructs() ? inner.operands().get(0) : inner.result()).flowTo(call.result());
  }
}
