package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Warns where the plain program shares an object for longer than one call. */
public final class SharingCheck {
  private static final String LASTS_ONE_CALL =
      " Each side has its own copy once the call returns, so later changes are not shared.";

  private final Program program;
  private final Configuration configuration;
  private final Diagnostics diagnostics;

  public SharingCheck(Program program, Configuration configuration, Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.diagnostics = diagnostics;
  }

  public void check(BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    if (method.has(Opcodes.ACC_BRIDGE)) {
      return;
    }
    for (AbstractInsnNode instruction : method.node().instructions) {
      Site site = new Site(method, instruction);
      int opcode = instruction.getOpcode();
      if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
        if (opcode == Opcodes.PUTSTATIC || isState(site, site.operand(1))) {
          checkKept(site, site.operand(0));
        }
      } else if (opcode == Opcodes.AASTORE && isState(site, site.operand(2))) {
        checkKept(site, site.operand(0));
      } else if (instruction instanceof MethodInsnNode call
          && keepsArguments(call)
          && isState(site, site.argument(0))) {
        for (int i = 1; i <= Type.getArgumentCount(call.desc); i++) {
          checkKept(site, site.argument(i));
        }
      } else if (opcode == Opcodes.ARETURN) {
        checkReturned(site);
      }
    }
  }

  private static boolean keepsArguments(MethodInsnNode call) {
    return call.owner.startsWith("java/util/")
        && Mutation.isMutator(call)
        && !call.name.matches("remove.*|.*All");
  }

  /** Whether an operand is the entry object, or something in its fields or in a static. */
  private static boolean isState(Site site, List<AbstractInsnNode> origins) {
    return origins.stream()
        .anyMatch(
            origin ->
                origin.getOpcode() == Opcodes.GETSTATIC
                    || (origin instanceof Origins.Parameter parameter
                        && parameter.index == 0
                        && !site.method().isStatic())
                    || (origin.getOpcode() == Opcodes.GETFIELD
                        && site.at(origin).operand(0).stream()
                            .anyMatch(
                                holder ->
                                    holder instanceof Origins.Parameter
                                        && isState(site, List.of(holder)))));
  }

  private void checkKept(Site site, List<AbstractInsnNode> origins) {
    MethodInfo method = site.method();
    for (AbstractInsnNode origin : origins) {
      if (origin instanceof MethodInsnNode call && call.name.equals("requireNonNull")) {
        checkKept(
            site,
            site.at(call).argument(0).stream()
                .filter(Origins.Parameter.class::isInstance)
                .toList());
      }
      if (origin instanceof FieldInsnNode part
          && origin.getOpcode() == Opcodes.GETFIELD
          && !isState(site, List.of(part))
          && Mutation.isMutable(program, configuration, Type.getType(part.desc))) {
        checkKept(
            site,
            site.at(part).operand(0).stream().filter(Origins.Parameter.class::isInstance).toList());
      }
      int index =
          origin instanceof Origins.Parameter parameter
              ? parameter.index - (method.isStatic() ? 0 : 1)
              : -1;
      Type type = index < 0 ? Type.VOID_TYPE : Type.getArgumentTypes(method.descriptor())[index];
      if (Mutation.isMutable(program, configuration, type)) {
        diagnostics.warn(
            site,
            "keeps its mutable argument "
                + (index + 1)
                + " ("
                + type.getClassName()
                + ")."
                + LASTS_ONE_CALL
                + " If the program relies on that, make the object an entry object. [GEN301]");
      }
    }
  }

  private void checkReturned(Site site) {
    Type returned = Type.getReturnType(site.method().descriptor());
    for (AbstractInsnNode origin : site.operand(0)) {
      for (AbstractInsnNode source : sourcesOf(site.at(origin))) {
        if (source instanceof FieldInsnNode field
            && isState(site, List.of(field))
            && Mutation.isMutable(
                program,
                configuration,
                origin.getOpcode() == Opcodes.NEW ? Type.getType(field.desc) : returned)) {
          diagnostics.warn(
              site,
              "returns mutable state that it keeps in "
                  + field.name
                  + "."
                  + LASTS_ONE_CALL
                  + " If the program relies on that, change it through methods. [GEN301]");
        }
      }
    }
  }

  /** What a result is, or is an element or a view of, or wraps. */
  private static List<AbstractInsnNode> sourcesOf(Site result) {
    AbstractInsnNode origin = result.instruction();
    if (origin instanceof MethodInsnNode call
        && call.owner.startsWith("java/util/")
        && call.name.matches("get|computeIfAbsent|unmodifiable.*|keySet|values")
        && (call.getOpcode() != Opcodes.INVOKESTATIC || Type.getArgumentCount(call.desc) > 0)) {
      return result.argument(0);
    }
    // The JDK's constructors mostly copy what they are given.
    if (origin instanceof TypeInsnNode made
        && origin.getOpcode() == Opcodes.NEW
        && !made.desc.startsWith("java/")) {
      return result.method().instructions(MethodInsnNode.class).stream()
          .filter(
              call ->
                  call.name.equals(MethodInfo.CONSTRUCTOR)
                      && result.at(call).argument(0).contains(made))
          .flatMap(
              call ->
                  IntStream.rangeClosed(1, Type.getArgumentCount(call.desc))
                      .mapToObj(result.at(call)::argument))
          .flatMap(List::stream)
          .toList();
    }
    return List.of(origin);
  }
}
