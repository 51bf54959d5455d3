package dev.genet.internal.partitioner.shred;

import dev.genet.internal.base.Watch;
import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.JdkInternals;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.SerialVersion;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.typeflow.Liveness;
import dev.genet.internal.taint.TrackerCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Writes a class of the JDK or of Genet's runtime with only what the enclave keeps of it. */
public final class JdkShredder {
  private static final String WATCH = Type.getInternalName(Watch.class);

  private final JdkSlice slice;
  private final Set<String> present;

  private JdkShredder(JdkSlice slice) {
    this.slice = slice;
    present = slice.classes().stream().map(ClassInfo::name).collect(Collectors.toSet());
  }

  public static ClassLibrary shred(JdkSlice slice) {
    JdkShredder shredder = new JdkShredder(slice);
    SortedMap<String, SortedMap<String, byte[]>> modules = new TreeMap<>();
    for (ClassInfo type : slice.classes()) {
      String module =
          type.container() instanceof JdkModule ofJdk
              ? ofJdk.label()
              : type.name().startsWith(JdkInternals.BASE)
                      || type.name().startsWith(TrackerCode.PACKAGE)
                  ? "java.base"
                  : ClassLibrary.GENET;
      modules
          .computeIfAbsent(module, key -> new TreeMap<>())
          .put(type.name() + ".class", shredder.write(type));
    }
    for (JdkModule module : slice.program().jdk().modules().values()) {
      slice.resources().keySet().stream()
          .filter(module::has)
          .forEach(
              path ->
                  modules
                      .computeIfAbsent(module.label(), key -> new TreeMap<>())
                      .put(path, module.read(path)));
    }
    ModuleDescriptors.addTo(modules, slice);
    return new ClassLibrary(modules, slice.homeFiles());
  }

  private byte[] write(ClassInfo type) {
    ClassWriter out = new ClassWriter(0);
    type.node()
        .accept(
            new Pruner(new SerialVersion(out, type), type, slice::keeps, present::contains) {
              @Override
              @Nullable MethodVisitor write(MethodInfo method, MethodVisitor to) {
                MethodInfo hook = slice.simpler().apply(method);
                if (hook != null && slice.keepsCodeOf(method)) {
                  forwarding(method, hook).accept(to);
                  return null;
                }
                Liveness liveness = slice.code().getOrDefault(method, Liveness.none());
                boolean whole =
                    liveness.traps().isEmpty() || method.node().instructions.size() == 0;
                MethodVisitor watching = watching(method, to);
                if (whole) {
                  return watching;
                }
                cut(method, liveness).accept(watching);
                return null;
              }
            });
    return out.toByteArray();
  }

  /**
   * Has a watched method first call its hook, with its last argument of each type that the hook
   * takes. For an {@code Object} that is the receiver.
   */
  private MethodVisitor watching(MethodInfo method, MethodVisitor out) {
    MethodInfo hook = slice.watched().get(method);
    if (hook == null || !slice.keepsCodeOf(method)) {
      return out;
    }
    List<Type> variables =
        new ArrayList<>(
            method.isStatic() ? List.of() : List.of(Type.getObjectType(method.owner().name())));
    for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
      variables.addAll(Collections.nCopies(parameter.getSize(), parameter));
    }
    return new MethodVisitor(Opcodes.ASM9, out) {
      @Override
      public void visitCode() {
        super.visitCode();
        for (Type taken : Type.getArgumentTypes(hook.descriptor())) {
          boolean isReceiver = taken.equals(Type.getType(Object.class));
          visitVarInsn(Opcodes.ALOAD, isReceiver ? 0 : variables.lastIndexOf(taken));
        }
        visitMethodInsn(
            Opcodes.INVOKESTATIC, hook.owner().name(), hook.name(), hook.descriptor(), false);
      }

      @Override
      public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(Math.max(maxStack, variables.size()), maxLocals);
      }
    };
  }

  /** A copy that only hands its arguments on, and returns the result. */
  private static MethodNode forwarding(MethodInfo method, MethodInfo hook) {
    MethodNode copy = Pruner.copyOf(method);
    copy.instructions.clear();
    copy.tryCatchBlocks.clear();
    GeneratorAdapter code =
        new GeneratorAdapter(copy, method.access(), method.name(), method.descriptor());
    code.loadArgs();
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC, hook.owner().name(), hook.name(), hook.descriptor(), false);
    code.returnValue();
    copy.maxStack = copy.maxLocals + 1;
    return copy;
  }

  /**
   * A copy whose live instructions are the original's, with a trap wherever they lead to others.
   */
  private MethodNode cut(MethodInfo method, Liveness liveness) {
    MethodNode copy = Pruner.copyOf(method);
    InsnList code = copy.instructions;
    copy.tryCatchBlocks.removeIf(
        block ->
            IntStream.range(code.indexOf(block.start), code.indexOf(block.end))
                .noneMatch(at -> liveness.live().get(at) && code.get(at).getOpcode() >= 0));
    AbstractInsnNode[] all = code.toArray();
    boolean trapIsDue = false;
    for (int at = 0; at < all.length; at++) {
      trapIsDue = !liveness.live().get(at) && (trapIsDue || liveness.traps().get(at));
      if (trapIsDue && all[at].getOpcode() >= 0) {
        boolean makes = liveness.unmade().get(at);
        code.insert(
            all[at],
            Pruner.trap(
                WATCH,
                "trap",
                makes ? ((TypeInsnNode) all[at]).desc.replace('/', '.') : ruleFor(method)));
        trapIsDue = false;
      }
      if (!liveness.live().get(at) && !trapIsDue && !(all[at] instanceof LabelNode)) {
        code.remove(all[at]);
      }
    }
    copy.maxStack++;
    return copy;
  }

  private String ruleFor(MethodInfo method) {
    String exclusion = slice.excluded().ruleFor(method);
    if (exclusion != null) {
      return exclusion;
    }
    ClassInfo owner = method.owner();
    boolean wholeClass =
        !slice.code().containsKey(method)
            && (method.isInitializer()
                || (!method.isStatic() && !slice.hasInstances().test(owner)));
    return wholeClass || method.name().startsWith("<")
        ? owner.toString()
        : owner + "#" + method.name();
  }
}
