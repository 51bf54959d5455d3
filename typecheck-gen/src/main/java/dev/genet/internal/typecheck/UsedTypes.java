package dev.genet.internal.typecheck;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * What the enclave's calls make of a callback's operands that are declared as just {@code Object},
 * such as those of a mapper: the types that they pass, and those to which they cast the result.
 */
public final class UsedTypes {
  private static final Type OBJECT = Type.getType(Object.class);

  private final Multimap<String, Site> calls = ArrayListMultimap.create();
  private final Program program;
  private final Configuration configuration;

  public UsedTypes(Program program, Configuration configuration, Collection<MethodInfo> inEnclave) {
    this.program = program;
    this.configuration = configuration;
    if (configuration.boundary().callbacks().types().isEmpty()) {
      return;
    }
    for (MethodInfo method : inEnclave) {
      for (AbstractInsnNode instruction : method.node().instructions) {
        Handle target = Site.targetOf(instruction);
        if (target != null && target.getDesc().contains(OBJECT.getDescriptor())) {
          calls.put(target.getName() + target.getDesc(), new Site(method, instruction));
        }
      }
    }
  }

  /** Of a parameter or, past the last, of the result. Null where the declaration says as much. */
  public @Nullable List<Type> of(BoundaryMethod called, int operand) {
    MethodInfo method = called.method();
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    boolean isResult = operand == parameters.length;
    if (!OBJECT.equals(isResult ? Type.getReturnType(method.descriptor()) : parameters[operand])
        || !isOpen(method, operand)
        || configuration.included().contains(method)
        || called.entry().supertypes().stream()
            .anyMatch(type -> type.isPlatform() && type.declared(method.signature()) != null)) {
      return null;
    }
    List<Type> types =
        calls.get(method.signature()).stream()
            .filter(site -> mayCall(site, called))
            .flatMap(
                site ->
                    !(site.instruction() instanceof MethodInsnNode)
                        ? Stream.of(OBJECT)
                        : isResult
                            ? Stream.of(castAfter(site))
                            : site.operand(parameters.length - 1 - operand).stream()
                                .map(origin -> typeOf(site.method(), origin)))
            .distinct()
            .sorted(Comparator.comparing(Type::getDescriptor))
            .toList();
    return types.isEmpty() || types.contains(OBJECT) ? null : types;
  }

  /** A variable of the callback's class stands for what the input declares. */
  private static boolean isOpen(MethodInfo method, int operand) {
    Declaration declaration = Declaration.of(method);
    return !(declaration.types().get(operand) instanceof Generic.Variable)
        || Declaration.of(method.owner()).variables().isEmpty();
  }

  private boolean mayCall(Site site, BoundaryMethod called) {
    ClassInfo named =
        program.find(Objects.requireNonNull(Site.targetOf(site.instruction())).getOwner());
    return named != null
        && (called.entry().supertypes().contains(named)
            || named.supertypes().contains(called.entry()));
  }

  private static Type castAfter(Site call) {
    return call.instruction().getNext() instanceof TypeInsnNode cast
            && cast.getOpcode() == Opcodes.CHECKCAST
        ? Type.getObjectType(cast.desc)
        : OBJECT;
  }

  private static Type typeOf(MethodInfo method, AbstractInsnNode origin) {
    if (origin instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (origin instanceof FieldInsnNode field) {
      return Type.getType(field.desc);
    } else if (origin instanceof TypeInsnNode made && made.getOpcode() == Opcodes.NEW) {
      return Type.getObjectType(made.desc);
    }
    int index =
        origin instanceof Origins.Parameter given ? given.index - (method.isStatic() ? 0 : 1) : -1;
    return index < 0 ? OBJECT : Type.getArgumentTypes(method.descriptor())[index];
  }
}
