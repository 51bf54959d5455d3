package dev.genet.internal.partitioner.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.ParameterUses;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.shield.KeyFile;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds where the code does not fit its shields, or would give their keys away. */
public final class RuleCheck {
  private final Program program;
  private final Configuration configuration;
  private final Diagnostics diagnostics;

  private RuleCheck(Program program, Configuration configuration, Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.diagnostics = diagnostics;
  }

  public static void run(
      Program program, Configuration configuration, Partition partition, Diagnostics diagnostics) {
    RuleCheck check = new RuleCheck(program, configuration, diagnostics);
    partition.entryMethods().forEach(check::checkShieldConstructor);
    partition
        .entryMethods()
        .forEach(method -> check.checkShieldedCallbacks(method, partition.profiles()));

    partition.enclave().resources().keySet().forEach(check::checkNoKeyFile);
  }

  private void checkShieldConstructor(BoundaryMethod entryMethod) {
    ClassInfo shield = configuration.boundary().shields().get(entryMethod.entry());
    if (shield != null
        && entryMethod.method().isConstructor()
        && shield.declared(entryMethod.method().signature()) == null) {
      diagnostics.error(
          shield,
          "has no constructor like "
              + entryMethod
              + ", which the host can call. Add one that passes its arguments to super. [GEN114]");
    }
  }

  /** Behind a shield is plain text, which a callback would carry out, and bring in unchecked. */
  private void checkShieldedCallbacks(BoundaryMethod entryMethod, InputProfiles profiles) {
    ClassInfo shield = configuration.boundary().shields().get(entryMethod.entry());
    MethodInfo method = entryMethod.method();
    if (shield == null || configuration.includedByName().contains(method)) {
      return;
    }
    MethodInfo own = shield.resolveMethod(method.signature());
    List<InputProfiles.Root> roots =
        Objects.requireNonNull(profiles.roots().get(Operation.of(entryMethod)));
    int receivers = method.isStatic() || method.isConstructor() ? 0 : 1;
    for (int i = 0; own != null && i < Type.getArgumentCount(method.descriptor()); i++) {
      if (profiles.leadsToCallback(roots.get(receivers + i).state())
          && reachesShielded(new ParameterUses(own, i + 1), entryMethod.entry(), new HashSet<>())) {
        diagnostics.error(
            own,
            "passes "
                + method.parameterName(i)
                + " on to "
                + entryMethod.entry()
                + ", whose calls of that callback would go around the shield."
                + " Pass a wrapper that encrypts and decrypts. To let those calls cross unshielded, add <Include>"
                + entryMethod.entry()
                + "#"
                + method.name().replace("<", "&lt;")
                + "</Include>. [GEN227]");
      }
    }
  }

  /** Follows a parameter through the shield's own methods and fields. */
  private boolean reachesShielded(ParameterUses uses, ClassInfo entry, Set<ParameterUses> seen) {
    if (entry.lineage().contains(uses.method().owner())) {
      return !uses.method().owner().isPlatform();
    }
    return seen.add(uses)
        && uses.handovers()
            .anyMatch(
                handover -> {
                  Site site = new Site(uses.method(), handover);
                  if (handover instanceof FieldInsnNode store) {
                    FieldInfo field = program.fieldOf(store);
                    return field != null && entry.lineage().contains(field.owner());
                  }
                  MethodInfo callee =
                      handover instanceof MethodInsnNode call ? program.methodOf(call) : null;
                  return callee != null
                      && uses.method().owner().lineage().contains(callee.owner())
                      && IntStream.range(
                              0,
                              Type.getArgumentCount(callee.descriptor())
                                  + (callee.isStatic() ? 0 : 1))
                          .filter(operand -> uses.isAmong(site.argument(operand)))
                          .anyMatch(
                              operand ->
                                  reachesShielded(new ParameterUses(callee, operand), entry, seen));
                });
  }

  private void checkNoKeyFile(String path) {
    for (Container holder : Objects.requireNonNull(program.classPath().resources().get(path))) {
      byte[] bytes = holder.read(path);
      if (new String(bytes, 0, Math.min(bytes.length, 32), UTF_8).contains(KeyFile.MAGIC + " ")) {
        diagnostics.error(
            path,
            "is a key file, and anyone can read enclave.jar. Move it off the class path. [GEN211]");
      }
    }
  }
}
