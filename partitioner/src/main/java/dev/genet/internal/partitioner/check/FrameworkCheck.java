package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.integration.Frameworks;
import dev.genet.internal.model.integration.Integration;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.Set;
import java.util.function.BiConsumer;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Finds the calls that an integration cannot carry across the boundary. */
public final class FrameworkCheck {
  private final Program program;
  private final Configuration configuration;
  private final Frameworks frameworks;
  private final Diagnostics diagnostics;

  private FrameworkCheck(Program program, Configuration configuration, Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.frameworks = configuration.frameworks();
    this.diagnostics = diagnostics;
  }

  public static void run(
      Program program, Configuration configuration, Partition partition, Diagnostics diagnostics) {
    if (!configuration.frameworks().integrations().isEmpty()) {
      FrameworkCheck check = new FrameworkCheck(program, configuration, diagnostics);
      check.forEachCall(partition.enclave(), check::checkInEnclave);
      if (!configuration.frameworks().drivers().isEmpty()) {
        check.forEachCall(partition.host(), check::checkOnHost);
      }
    }
  }

  private void forEachCall(Slice code, BiConsumer<Site, Handle> check) {
    code.sites(AbstractInsnNode.class)
        .filter(site -> frameworks.isUsers(site.method().owner()))
        .forEach(
            site -> {
              Handle call = Site.targetOf(site.instruction());
              if (call != null) {
                check.accept(site, call);
              }
            });
  }

  private void checkInEnclave(Site site, Handle call) {
    ClassInfo named = program.find(call.getOwner());
    for (ClassInfo type : named == null ? Set.<ClassInfo>of() : named.supertypes()) {
      for (Integration integration : frameworks.integrations()) {
        String reason = integration.refusalOf(type, call.getName(), call.getDesc());
        // A library's call of another's is often in a branch that never runs.
        if (reason != null
            && (integration.library() == null
                || configuration.isApplication(site.method().owner()))) {
          diagnostics.error(
              site,
              "calls "
                  + type
                  + "#"
                  + call.getName()
                  + ", which cannot work in the enclave: "
                  + reason
                  + " [GEN208]");
          return;
        }
      }
    }
  }

  private void checkOnHost(Site site, Handle call) {
    ClassInfo entry = program.find(call.getOwner());
    MethodInfo method = entry == null ? null : entry.resolveMethod(call.getName() + call.getDesc());
    ClassInfo adapter = entry == null ? null : frameworks.adapterOf(entry);
    if (entry != null
        && method != null
        && adapter != null
        && configuration.isEntry(entry)
        && frameworks.isDriven(entry, method)
        && !frameworks.supplies(method.owner())
        && adapter.resolveMethod(method.signature()) == null) {
      diagnostics.error(
          site,
          "the host calls "
              + method
              + ", which runs only when its framework calls it in the enclave. Move what the host needs to another class. [GEN209]");
    }
  }
}
