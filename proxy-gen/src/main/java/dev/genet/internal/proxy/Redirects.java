package dev.genet.internal.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.integration.Frameworks;
import dev.genet.internal.model.integration.Integration;
import dev.genet.internal.model.integration.Substitutes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Leads calls that the host's classes make to a framework through its integration. */
final class Redirects {
  private final Program program;
  private final Map<MethodInfo, MethodInfo> detours;

  private Redirects(Program program, Integration integration) {
    this.program = program;
    detours = Substitutes.in(program, integration.redirects());
  }

  /** Returns the classes that change. Those in {@code rewritten} count as they are there. */
  static Map<String, byte[]> apply(
      Program program,
      Configuration configuration,
      Map<String, byte[]> rewritten,
      Diagnostics diagnostics) {
    Frameworks frameworks = configuration.frameworks();
    Map<String, byte[]> changed = new HashMap<>();
    for (Integration integration : frameworks.integrations()) {
      Redirects redirects = new Redirects(program, integration);
      if (redirects.detours.isEmpty()) {
        continue;
      }
      int before = changed.size();
      for (String name : program.classNames().toList()) {
        Container holder = Objects.requireNonNull(program.containerOf(name));
        if (!frameworks.isIntegration(holder)
            && (!frameworks.hasPackageOf(name) || configuration.isApplication(holder))) {
          byte[] known = changed.getOrDefault(name, rewritten.get(name));
          redirects
              .rewrite(name, known != null ? known : holder.read(name + ".class"))
              .ifPresent(bytes -> changed.put(name, bytes));
        }
      }
      if (changed.size() == before) {
        configuration.entryClasses().stream()
            .filter(entry -> entry.name().startsWith(integration.framework()))
            .forEach(entry -> diagnostics.error(entry, redirects.whyTheOriginalWouldRun()));
      }
    }
    return changed;
  }

  private String whyTheOriginalWouldRun() {
    return "comes with its framework, which would run the original: no class of the application calls "
        + detours.keySet().stream()
            .map(MethodInfo::toString)
            .sorted()
            .collect(Collectors.joining(" or "))
        + ". Put the class that does on the class path, and name it in <MainClass>.";
  }

  private Optional<byte[]> rewrite(String name, byte[] bytes) {
    String pool = new String(bytes, ISO_8859_1);
    if (detours.keySet().stream()
            .noneMatch(method -> pool.contains(method.name()) && pool.contains(method.descriptor()))
        || program.skim(name) == null) {
      return Optional.empty();
    }
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    boolean changed = false;
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        changed |= redirect(instruction);
      }
    }
    if (!changed) {
      return Optional.empty();
    }
    ClassWriter out = new ClassWriter(0);
    node.accept(out);
    return Optional.of(out.toByteArray());
  }

  private boolean redirect(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call && call.getOpcode() == Opcodes.INVOKEVIRTUAL) {
      MethodInfo detour = detourOf(call.owner, call.name, call.desc);
      if (detour != null) {
        call.setOpcode(Opcodes.INVOKESTATIC);
        call.owner = detour.owner().name();
        call.desc = detour.descriptor();
        return true;
      }
    } else if (instruction instanceof InvokeDynamicInsnNode lambda
        && lambda.bsmArgs.length > 1
        && lambda.bsmArgs[1] instanceof Handle body
        && body.getTag() == Opcodes.H_INVOKEVIRTUAL) {
      MethodInfo detour = detourOf(body.getOwner(), body.getName(), body.getDesc());
      if (detour != null) {
        lambda.bsmArgs[1] =
            new Handle(
                Opcodes.H_INVOKESTATIC,
                detour.owner().name(),
                detour.name(),
                detour.descriptor(),
                false);
        return true;
      }
    }
    return false;
  }

  private @Nullable MethodInfo detourOf(String owner, String name, String descriptor) {
    return detours.entrySet().stream()
        .filter(pair -> pair.getKey().signature().equals(name + descriptor))
        .filter(
            pair ->
                Stream.ofNullable(program.find(owner))
                    .anyMatch(type -> type.lineage().contains(pair.getKey().owner())))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }
}
