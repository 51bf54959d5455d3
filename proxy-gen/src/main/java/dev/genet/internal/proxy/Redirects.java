package dev.genet.internal.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Symbol;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Leads calls that the host's classes make to a framework through its integration. */
final class Redirects {
  private final Program program;
  private final Map<Symbol, Symbol> detours;

  Redirects(Program program, Map<Symbol, Symbol> detours) {
    this.program = program;
    this.detours = detours;
  }

  /** Whether the class has a call to redirect. Most are ruled out without being parsed. */
  boolean changes(String name) {
    byte[] bytes = Proxies.originalOf(program, name);
    String pool = new String(bytes, ISO_8859_1);
    return detours.keySet().stream()
            .anyMatch(method -> pool.contains(method.name()) && pool.contains(method.descriptor()))
        && program.skim(name) != null
        && redirectAll(parse(bytes));
  }

  byte[] rewrite(byte[] bytes) {
    ClassNode node = parse(bytes);
    redirectAll(node);
    ClassWriter out = new ClassWriter(0);
    node.accept(out);
    return out.toByteArray();
  }

  private static ClassNode parse(byte[] bytes) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    return node;
  }

  private boolean redirectAll(ClassNode node) {
    boolean changed = false;
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        changed |= redirect(instruction);
      }
    }
    return changed;
  }

  private boolean redirect(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call && call.getOpcode() == Opcodes.INVOKEVIRTUAL) {
      Symbol detour = detourOf(call.owner, call.name, call.desc);
      if (detour != null) {
        call.setOpcode(Opcodes.INVOKESTATIC);
        call.owner = detour.owner();
        call.desc = detour.descriptor();
        return true;
      }
    } else if (DynamicCall.at(instruction) instanceof Lambda lambda
        && lambda.body().getTag() == Opcodes.H_INVOKEVIRTUAL) {
      Handle body = lambda.body();
      Symbol detour = detourOf(body.getOwner(), body.getName(), body.getDesc());
      if (detour != null) {
        lambda.setBody(
            new Handle(
                Opcodes.H_INVOKESTATIC, detour.owner(), detour.name(), detour.descriptor(), false));
        return true;
      }
    }
    return false;
  }

  private @Nullable Symbol detourOf(String owner, String name, String descriptor) {
    return detours.entrySet().stream()
        .filter(pair -> pair.getKey().signature().equals(name + descriptor))
        .filter(
            pair ->
                Stream.ofNullable(program.find(owner))
                    .anyMatch(type -> type.lineage().contains(program.get(pair.getKey().owner()))))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }
}
