package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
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
import soot.Local;

/**
 * Writes what reflection and the code outside the {@link Scope} may do. Such code has only objects
 * that escaped, and whatever it gets hold of escapes.
 */
final class UnseenCode {
  private final Model model;
  private final Heap heap;
  private final Body onHost;
  private final Set<ClassInfo> made = new HashSet<>();
  private final Set<Object> used = new HashSet<>();
  private final Set<ClassInfo> withMethodsInside = new HashSet<>();
  private final Set<String> signaturesInside = new HashSet<>();

  /** Once the scope is settled. */
  UnseenCode(Model model, List<BoundaryMethod> entryMethods) {
    this.model = model;
    heap = model.heap;
    onHost =
        new Body(
            model.classes.root, model.classes.directMethod(model.classes.root, false, "()V"), true);
    heap.world.call(onHost.method, List.of());
    for (MethodInfo method : model.scope.inside()) {
      signaturesInside.add(method.signature());
      if (method.isVirtual()) {
        withMethodsInside.add(method.owner());
      }
    }
    entryMethods.forEach(entryMethod -> signaturesInside.add(entryMethod.method().signature()));
  }

  void write() {
    for (Item item : model.whole.unseen()) {
      if (item instanceof MethodInfo method) {
        call(heap.world, method.owner(), method);
      } else if (item instanceof FieldInfo field) {
        access(field, !field.has(Opcodes.ACC_FINAL));
      } else if (model.whole.instantiated().contains(item.owner())) {
        makeIfItHasCodeInside(item.owner());
      }
    }
    model.whole.reached().stream()
        .filter(method -> !model.scope.inside().contains(method))
        .forEach(this::writeUsesBy);
  }

  /** The body of a method that is called from inside. */
  static void writeStub(Model model, MethodInfo method) {
    Body body = new Body(model.classes.root, model.calls.methodOf(method), false);
    body.parameters().forEach(operand -> model.heap.escape(body, operand));
    body.giveBack(model.heap.anyOf(body, Type.getReturnType(method.descriptor())));
  }

  private void writeUsesBy(MethodInfo method) {
    Body body = model.whole.onHost().contains(method) ? onHost : heap.world;
    for (AbstractInsnNode instruction : method.node().instructions) {
      Handle target = Site.targetOf(instruction);
      if (target != null) {
        call(body, target.getOwner(), target.getName(), target.getDesc());
      } else if (instruction instanceof FieldInsnNode use
          && (use.getOpcode() == Opcodes.GETSTATIC || use.getOpcode() == Opcodes.PUTSTATIC)) {
        Optional.ofNullable(model.program.fieldOf(use))
            .ifPresent(field -> access(field, use.getOpcode() == Opcodes.PUTSTATIC));
      }
    }
  }

  private void call(Body body, String ownerName, String name, String descriptor) {
    boolean constructs = name.equals(MethodInfo.CONSTRUCTOR);
    ClassInfo owner =
        constructs || signaturesInside.contains(name + descriptor)
            ? model.program.find(ownerName)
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
                && (!owner.isPlatform() || model.jdkTypes.isExtended(owner))
            : model.scope.inside().contains(method) || model.configuration.isEntry(owner);
    if (!matters) {
      return;
    }
    List<@Nullable Local> arguments = new ArrayList<>();
    for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
      arguments.add(heap.anyOf(body, parameter));
    }
    // Through the unknown object, a virtual call reaches all that have escaped.
    Local receiver =
        method.isConstructor()
            ? body.filter(heap.escaped(body), model.classes.typeOf(owner))
            : heap.unknown(body);
    Call call =
        new Call(body, owner.name(), method.name(), method.descriptor(), receiver, arguments);
    heap.escape(body, model.call(call, method.isVirtual()));
  }

  private void access(FieldInfo field, boolean writes) {
    if (field.isStatic()
        && !field.owner().isPlatform()
        && model.jdkTypes.isFollowed(field.type())
        && used.add(List.of(field, writes))) {
      heap.escape(heap.world, heap.world.loadStatic(model.classes.fieldOf(field)));
      heap.world.storeStatic(
          model.classes.fieldOf(field), writes ? heap.unknown(heap.world) : null);
    }
  }

  /** For any other class, the unknown object says all that there is to say. */
  private void makeIfItHasCodeInside(ClassInfo type) {
    if (!type.isPlatform()
        && !type.isAbstract()
        && made.add(type)
        && (model.configuration.isEntryOrSubclass(type)
            || type.supertypes().stream().anyMatch(withMethodsInside::contains))) {
      heap.escape(onHost, model.make(onHost, type.name()));
    }
  }
}
