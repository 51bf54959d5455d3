package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * Writes what reflection and the code outside the {@link AnalysisScope} may do. Such code has only
 * objects that escaped, and whatever it gets hold of escapes.
 */
final class UnseenCode {
  private final Translation translation;
  private final Heap heap;
  private final Body onHost;
  private final Set<ClassInfo> made = new HashSet<>();
  private final Set<Object> used = new HashSet<>();
  private final Set<ClassInfo> withMethodsInside = new HashSet<>();
  private final Set<String> signaturesInside = new HashSet<>();

  /** Once the scope is settled. */
  UnseenCode(Translation translation, List<BoundaryMethod> entryMethods) {
    this.translation = translation;
    heap = translation.heap;
    onHost =
        new Body(translation.symbols.directMethod(translation.symbols.root, false, "()V"), true);
    heap.start.call(onHost.method, List.of());
    for (MethodInfo method : translation.scope.inside()) {
      signaturesInside.add(method.signature());
      if (method.isVirtual()) {
        withMethodsInside.add(method.owner());
      }
    }
    entryMethods.forEach(entryMethod -> signaturesInside.add(entryMethod.method().signature()));
  }

  void write() {
    for (Item item : translation.whole.unseen()) {
      if (item instanceof MethodInfo method) {
        call(heap.start, method.owner(), method);
      } else if (item instanceof FieldInfo field) {
        access(field, !field.has(Opcodes.ACC_FINAL));
      } else if (translation.whole.instantiated().contains(item.owner())) {
        makeIfItHasCodeInside(item.owner());
      }
    }
    translation.whole.reached().stream()
        .filter(method -> !translation.scope.inside().contains(method))
        .forEach(this::writeUsesBy);
  }

  /** The body of a method that is called from inside. */
  static void writeStub(Translation translation, MethodInfo method) {
    Body body = new Body(translation.calls.methodOf(method), false);
    body.parameters().forEach(operand -> translation.heap.escape(body, operand));
    body.giveBack(translation.heap.anyOf(body, Type.getReturnType(method.descriptor())));
  }

  private void writeUsesBy(MethodInfo method) {
    Body body = translation.whole.onHost().contains(method) ? onHost : heap.start;
    for (AbstractInsnNode instruction : method.node().instructions) {
      Handle target = Site.targetOf(instruction);
      if (target != null) {
        call(body, target.getOwner(), target.getName(), target.getDesc());
      } else if (instruction instanceof FieldInsnNode use
          && (use.getOpcode() == Opcodes.GETSTATIC || use.getOpcode() == Opcodes.PUTSTATIC)) {
        Optional.ofNullable(translation.program.fieldOf(use))
            .ifPresent(field -> access(field, use.getOpcode() == Opcodes.PUTSTATIC));
      }
    }
  }

  private void call(Body body, String ownerName, String name, String descriptor) {
    boolean constructs = name.equals(MethodInfo.CONSTRUCTOR);
    ClassInfo owner =
        constructs || signaturesInside.contains(name + descriptor)
            ? translation.program.find(ownerName)
            : null;
    MethodInfo resolved = owner == null ? null : owner.resolveMethod(name + descriptor);
    if (owner != null && resolved != null) {
      call(body, owner, resolved);
    }
  }

  private void call(Body body, ClassInfo owner, MethodInfo method) {
    if (method.isInitializer() || !used.add(List.of(body, owner, method))) {
      return;
    }
    if (method.isConstructor()) {
      makeIfItHasCodeInside(owner);
    }
    boolean matters =
        method.isVirtual()
            ? signaturesInside.contains(method.signature())
                && (!owner.isPlatform() || translation.jdkTypes.isExtended(owner))
            : translation.scope.inside().contains(method)
                || translation.configuration.isEntry(owner);
    if (!matters) {
      return;
    }
    List<@Nullable Variable> arguments = new ArrayList<>();
    for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
      arguments.add(heap.anyOf(body, parameter));
    }
    // Through the unknown object, a virtual call reaches all that have escaped.
    Variable receiver =
        method.isConstructor()
            ? body.filter(heap.escaped(body), translation.symbols.typeOf(owner))
            : heap.unknown(body);
    Call call =
        new Call(body, owner.name(), method.name(), method.descriptor(), receiver, arguments);
    heap.escape(body, translation.call(call, method.isVirtual()));
  }

  private void access(FieldInfo field, boolean writes) {
    if (field.isStatic()
        && !field.owner().isPlatform()
        && translation.jdkTypes.isFollowed(field.type())
        && used.add(List.of(field, writes))) {
      heap.escape(heap.start, heap.start.loadStatic(translation.symbols.fieldOf(field)));
      heap.start.storeStatic(
          translation.symbols.fieldOf(field), writes ? heap.unknown(heap.start) : null);
    }
  }

  /** For any other class, the unknown object says all that there is to say. */
  private void makeIfItHasCodeInside(ClassInfo type) {
    if (!type.isPlatform()
        && !type.isAbstract()
        && made.add(type)
        && (translation.configuration.isEntryOrSubclass(type)
            || type.supertypes().stream().anyMatch(withMethodsInside::contains))) {
      heap.escape(onHost, translation.make(onHost, type.name()));
    }
  }
}
