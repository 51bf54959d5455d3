package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.typecheck.flow.PointerProgram.FieldSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Turns one method's bytecode into the flows between its references. */
final class MethodTranslator {
  private final Translation translation;
  private final Heap heap;
  private final MethodInfo method;
  private final Body body;
  private final Origins origins;
  private final List<@Nullable Variable> parameters = new ArrayList<>();

  /** What each instruction that is done yields, by its index. */
  private final List<@Nullable Variable> results = new ArrayList<>();

  /** The same for those that a loop uses before they are reached. */
  private final Map<AbstractInsnNode, Variable> awaited = new HashMap<>();

  MethodTranslator(Translation translation, MethodInfo method) {
    this.translation = translation;
    this.method = method;
    heap = translation.heap;
    body =
        new Body(translation.calls.methodOf(method), translation.whole.onHost().contains(method));
    origins = method.origins();
    int receivers = method.isStatic() ? 0 : 1;
    parameters.addAll(body.parameters().subList(0, receivers));
    parameters.addAll(translation.calls.parametersOf(body, method.descriptor(), receivers));
  }

  void run() {
    for (AbstractInsnNode instruction : method.node().instructions) {
      Variable result = origins.canRun(instruction) ? translate(instruction) : null;
      results.add(result);
      Variable early = result == null || awaited.isEmpty() ? null : awaited.get(instruction);
      if (early != null) {
        body.assign(early, result);
      }
    }
  }

  private @Nullable Variable translate(AbstractInsnNode at) {
    if (translation.probes.watches(at)) {
      translation.probes.note(
          body, at, operand(at, new Site(method, at).subject()), heap.unknown(body));
    }
    DynamicCall dynamic = DynamicCall.at(at);
    if (at instanceof MethodInsnNode call) {
      return call(call);
    } else if (at instanceof FieldInsnNode access) {
      return field(access);
    } else if (dynamic != null) {
      return dynamic(dynamic, arguments(at, dynamic.descriptor()));
    } else if (at instanceof LdcInsnNode load) {
      return constant(load.cst);
    }
    switch (at.getOpcode()) {
      case Opcodes.AASTORE -> body.store(operand(at, 2), heap.contents.get(0), operand(at, 0));
      case Opcodes.ARETURN -> body.giveBack(operand(at, 0));
      case Opcodes.ATHROW -> heap.escape(body, operand(at, 0));
      default -> {}
    }
    return switch (at.getOpcode()) {
      case Opcodes.NEW -> translation.make(body, ((TypeInsnNode) at).desc);
      case Opcodes.CHECKCAST -> translation.cast(body, operand(at, 0), typeOf(at));
      case Opcodes.NEWARRAY, Opcodes.ANEWARRAY -> array(typeOf(at), 1);
      case Opcodes.MULTIANEWARRAY -> array(typeOf(at), ((MultiANewArrayInsnNode) at).dims);
      case Opcodes.AALOAD -> element(at);
      default -> null;
    };
  }

  private @Nullable Variable call(MethodInsnNode call) {
    List<@Nullable Variable> arguments = arguments(call, call.desc);
    int opcode = call.getOpcode();
    Variable receiver = opcode == Opcodes.INVOKESTATIC ? null : operand(call, arguments.size());
    List<ClassInfo> lineage = method.owner().lineage();
    // Old compilers name a distant superclass, but the JVM starts from the nearest.
    boolean callsSuper =
        opcode == Opcodes.INVOKESPECIAL
            && lineage.indexOf(translation.program.find(call.owner)) > 1
            && !call.name.equals(MethodInfo.CONSTRUCTOR);
    String owner = callsSuper ? lineage.get(1).name() : call.owner;
    return translation.call(
        new Call(body, owner, call.name, call.desc, receiver, arguments),
        opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE);
  }

  private @Nullable Variable field(FieldInsnNode access) {
    Type type = Type.getType(access.desc);
    int opcode = access.getOpcode();
    boolean reads = opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC;
    FieldInfo field =
        translation.jdkTypes.isFollowed(type) ? translation.program.fieldOf(access) : null;
    if (field == null || field.owner().isPlatform()) {
      if (field != null) {
        // Such as a protected field of a JDK superclass.
        heap.escape(body, field.isStatic() ? null : operand(access, reads ? 0 : 1));
        heap.escape(body, reads ? null : operand(access, 0));
      }
      return reads ? heap.anyOf(body, type) : null;
    }
    if (field.isStatic()) {
      Optional.ofNullable(field.owner().initializer()).ifPresent(translation.scope::want);
    }
    FieldSymbol target = translation.symbols.fieldOf(field);
    if (reads) {
      return field.isStatic() ? body.loadStatic(target) : body.load(operand(access, 0), target);
    } else if (field.isStatic()) {
      body.storeStatic(target, operand(access, 0));
    } else {
      body.store(operand(access, 1), target, operand(access, 0));
    }
    return null;
  }

  private @Nullable Variable dynamic(DynamicCall call, List<@Nullable Variable> arguments) {
    if (call instanceof Lambda lambda) {
      return translation.lambdas.make(body, lambda, arguments);
    }
    // The JDK's others join strings, and print, compare or hash records.
    if (!call.isLinkedByJdk()) {
      arguments.forEach(argument -> heap.escape(body, argument));
    }
    return heap.anyOf(body, call.result());
  }

  private @Nullable Variable constant(Object constant) {
    if (constant instanceof Type type && type.getSort() != Type.METHOD) {
      return translation.allocationSites.classConstant(body, type);
    } else if (constant instanceof ConstantDynamic dynamic) {
      return heap.anyOf(body, Type.getType(dynamic.getDescriptor()));
    }
    return constant instanceof String ? heap.anyOf(body, Type.getType(String.class)) : null;
  }

  private @Nullable Variable array(Type type, int dimensions) {
    if (translation.jdkTypes.isLeaf(type)) {
      return heap.anyOf(body, type);
    }
    Variable made = heap.allocate(body, Allocation.Kind.EXACT, type);
    if (dimensions > 1) {
      body.store(made, heap.contents.get(0), array(Hierarchy.componentOf(type), dimensions - 1));
    }
    return made;
  }

  /** An element of a {@code String[]} is a string, however little is known of the array. */
  private @Nullable Variable element(AbstractInsnNode load) {
    List<Type> types = origins.upToCasts(load, 1).stream().map(this::typeOf).distinct().toList();
    Variable element = heap.read(body, operand(load, 1), 0);
    return types.size() == 1 && types.get(0).getSort() == Type.ARRAY
        ? heap.orImplied(body, Hierarchy.componentOf(types.get(0)), element)
        : element;
  }

  /** The type of what an instruction yields, where the instruction itself says so. */
  private Type typeOf(AbstractInsnNode origin) {
    if (origin instanceof TypeInsnNode use) {
      Type named = Type.getObjectType(use.desc);
      return use.getOpcode() == Opcodes.ANEWARRAY ? Type.getType("[" + named) : named;
    } else if (origin instanceof IntInsnNode primitives && origin.getOpcode() == Opcodes.NEWARRAY) {
      return Type.getType("[" + "ZCFDBSIJ".charAt(primitives.operand - Opcodes.T_BOOLEAN));
    } else if (origin instanceof MultiANewArrayInsnNode array) {
      return Type.getType(array.desc);
    } else if (origin instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (origin instanceof FieldInsnNode field) {
      return Type.getType(field.desc);
    }
    int index = origin instanceof Origins.Parameter p ? p.index - (method.isStatic() ? 0 : 1) : -1;
    return index < 0 ? Type.VOID_TYPE : Type.getArgumentTypes(method.descriptor())[index];
  }

  private List<@Nullable Variable> arguments(AbstractInsnNode call, String descriptor) {
    Type[] types = Type.getArgumentTypes(descriptor);
    List<@Nullable Variable> arguments = new ArrayList<>();
    for (int i = 0; i < types.length; i++) {
      arguments.add(types[i].getSort() < Type.ARRAY ? null : operand(call, types.length - 1 - i));
    }
    return arguments;
  }

  private @Nullable Variable operand(AbstractInsnNode user, int depth) {
    Variable all = null;
    for (AbstractInsnNode origin : origins.upToCasts(user, depth)) {
      all = body.union(all, resultOf(origin));
    }
    return all;
  }

  private @Nullable Variable resultOf(AbstractInsnNode origin) {
    if (origin instanceof Origins.Parameter parameter) {
      return parameters.get(parameter.index);
    } else if (origin instanceof LabelNode) {
      // A handler's exception. Whatever is thrown escapes.
      return heap.unknown(body);
    }
    int index = method.node().instructions.indexOf(origin);
    return index < results.size()
        ? results.get(index)
        : awaited.computeIfAbsent(origin, key -> body.newVariable());
  }
}
