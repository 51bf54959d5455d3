package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Follows what instructions name: calls, fields, classes, method handles and lambdas. */
public final class CodePlugin implements Plugin {
  private final Solver solver;

  public CodePlugin(Solver solver) {
    this.solver = solver;
  }

  @Override
  public void onReached(MethodInfo method) {
    Reason named = new Reason(Cause.NAMED_IN_CODE, method);
    for (TryCatchBlockNode handler : method.node().tryCatchBlocks) {
      if (handler.type != null) {
        solver.mention(handler.type, named);
      }
    }
    method.node().instructions.forEach(instruction -> follow(method, instruction));
  }

  public void follow(MethodInfo method, AbstractInsnNode instruction) {
    Reason named = new Reason(Cause.NAMED_IN_CODE, method);
    DynamicCall dynamic = DynamicCall.at(instruction);
    if (instruction instanceof MethodInsnNode call) {
      boolean virtual =
          call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
      invoke(method, call.owner, call.name, call.desc, virtual);
    } else if (instruction instanceof FieldInsnNode field) {
      access(method, field.owner, field.name, field.desc);
    } else if (instruction instanceof TypeInsnNode use) {
      ClassInfo type = solver.mention(use.desc, named);
      if (type != null && use.getOpcode() == Opcodes.NEW) {
        solver.instantiate(type, new Reason(Cause.INSTANTIATED, method));
      }
    } else if (instruction instanceof MultiANewArrayInsnNode array) {
      solver.mention(array.desc, named);
    } else if (instruction instanceof LdcInsnNode load) {
      followConstant(method, load.cst);
    } else if (dynamic != null) {
      invokeDynamic(method, dynamic);
    } else if (instruction instanceof FrameNode frame) {
      // The verifier loads these to compare them.
      frameTypes(frame.local, named);
      frameTypes(frame.stack, named);
    }
  }

  private void frameTypes(@Nullable List<Object> types, Reason named) {
    for (Object type : types == null ? List.of() : types) {
      if (type instanceof String name) {
        solver.mention(name, named);
      }
    }
  }

  private void invoke(
      MethodInfo caller, String ownerName, String name, String descriptor, boolean virtual) {
    Reason named = new Reason(Cause.NAMED_IN_CODE, caller);
    solver.mentionAllIn(descriptor, named);
    ClassInfo owner = solver.mention(ownerName, named);
    MethodInfo resolved = owner == null ? null : owner.resolveMethod(name + descriptor);
    if (owner == null || resolved == null) {
      return;
    }
    Reason called = new Reason(Cause.CALLED, caller);
    if (virtual) {
      solver.call(owner, resolved, called);
      return;
    }
    solver.reach(resolved, called);
    // Old compilers name a distant superclass, but the JVM starts from the nearest.
    List<ClassInfo> lineage = caller.owner().lineage();
    if (resolved.isVirtual() && lineage.indexOf(owner) > 1) {
      lineage
          .get(1)
          .select(resolved.signature(), false)
          .forEach(target -> solver.reach(target, called));
    }
  }

  private void access(MethodInfo user, String ownerName, String name, String descriptor) {
    Reason named = new Reason(Cause.NAMED_IN_CODE, user);
    solver.mentionAllIn(descriptor, named);
    ClassInfo owner = solver.mention(ownerName, named);
    FieldInfo field = owner == null ? null : owner.resolveField(name, descriptor);
    if (field != null) {
      solver.access(field, new Reason(Cause.ACCESSED, user));
    }
  }

  public void followConstant(MethodInfo user, Object constant) {
    Reason named = new Reason(Cause.NAMED_IN_CODE, user);
    if (constant instanceof Type type) {
      solver.mention(type, named);
    } else if (constant instanceof Handle handle) {
      handle(user, handle);
    } else if (constant instanceof ConstantDynamic dynamic) {
      solver.mentionAllIn(dynamic.getDescriptor(), named);
      handle(user, dynamic.getBootstrapMethod());
      for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
        followConstant(user, dynamic.getBootstrapMethodArgument(i));
      }
    }
  }

  private void handle(MethodInfo user, Handle handle) {
    int tag = handle.getTag();
    if (tag <= Opcodes.H_PUTSTATIC) {
      access(user, handle.getOwner(), handle.getName(), handle.getDesc());
      return;
    }
    ClassInfo owner = solver.program.find(handle.getOwner());
    if (tag == Opcodes.H_NEWINVOKESPECIAL && owner != null) {
      solver.instantiate(owner, new Reason(Cause.INSTANTIATED, user));
    }
    boolean virtual = tag == Opcodes.H_INVOKEVIRTUAL || tag == Opcodes.H_INVOKEINTERFACE;
    invoke(user, handle.getOwner(), handle.getName(), handle.getDesc(), virtual);
  }

  private void invokeDynamic(MethodInfo user, DynamicCall dynamic) {
    solver.mentionAllIn(dynamic.descriptor(), new Reason(Cause.NAMED_IN_CODE, user));
    dynamic.constants().forEach(constant -> followConstant(user, constant));
    if (dynamic instanceof Lambda lambda) {
      lambda.interfaces().stream()
          .map(type -> solver.program.find(type.getInternalName()))
          .filter(Objects::nonNull)
          .forEach(type -> solver.instantiate(type, new Reason(Cause.LAMBDA, user)));
    }
  }
}
