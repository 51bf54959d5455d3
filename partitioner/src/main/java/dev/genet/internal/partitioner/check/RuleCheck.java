package dev.genet.internal.partitioner.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.proxy.StandIns;
import dev.genet.internal.shield.KeyFile;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds where the code does not fit its shields and callbacks. */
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
    if (!configuration.boundary().callbacks().isEmpty()) {
      partition.enclave().sites(MethodInsnNode.class).forEach(check::checkCallOnCallback);
      partition.enclave().sites(FieldInsnNode.class).forEach(check::checkFieldOfCallback);
    }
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

  private void checkCallOnCallback(Site site) {
    MethodInsnNode call = (MethodInsnNode) site.instruction();
    ClassInfo callback = program.find(call.owner);
    MethodInfo method = program.methodOf(call);
    if (callback == null
        || method == null
        || !configuration.boundary().callbacks().contains(callback)
        || !method.isVirtual()
        || StandIns.isOfObject(callback, method)
        || site.method().owner().supertypes().contains(callback)
        // Libraries use the JDK's types for their own ends. If one gets a callback, the call says
        // so.
        || (callback.isPlatform() && !configuration.isApplication(site.method().owner()))
        || site.argument(0).stream()
            .allMatch(
                origin -> origin.getOpcode() == Opcodes.NEW || DynamicCall.at(origin) != null)) {
      return;
    }
    if (!call.desc.endsWith(")V")) {
      diagnostics.error(
          site,
          "calls "
              + method
              + " on a callback, but the enclave never waits for a result from the host. Pass the value as an argument. [GEN202]");
    } else if (method.has(Opcodes.ACC_FINAL)) {
      diagnostics.error(
          site,
          "calls the final method "
              + method
              + " on a callback, which no stand-in can queue. Use an interface. [GEN202]");
    }
  }

  /**
   * The class's own methods run on the enclave's own instances, since a stand-in overrides them.
   */
  private void checkFieldOfCallback(Site site) {
    FieldInsnNode access = (FieldInsnNode) site.instruction();
    ClassInfo named = program.find(access.owner);
    boolean onInstance =
        access.getOpcode() == Opcodes.GETFIELD || access.getOpcode() == Opcodes.PUTFIELD;
    if (onInstance
        && named != null
        && configuration.boundary().callbacks().contains(named)
        && (site.method().isStatic() || !site.method().owner().lineage().contains(named))) {
      diagnostics.error(
          site,
          "uses the field "
              + access.name
              + " of the callback "
              + named
              + ", which stays on the host. Pass the value as an argument. [GEN202]");
    }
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
