package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * A driver makes its framework's records by the names of their classes. Those that the user's code
 * can tell apart are the ones that it casts to, has as constants, or gives as type arguments.
 */
final class ReceivedPlugin implements Plugin {

  private final Solver solver;
  private final Configuration configuration;
  private final List<String> received;
  private final Map<ClassInfo, List<MethodInfo>> constructors = new HashMap<>();

  ReceivedPlugin(Solver solver, Configuration configuration) {
    this.solver = solver;
    this.configuration = configuration;
    received =
        configuration.frameworks().integrations().stream()
            .flatMap(integration -> integration.received().stream())
            .toList();
  }

  @Override
  public void onInstantiated(ClassInfo type) {
    if (!received.isEmpty() && configuration.isEntry(type)) {
      type.lineage().stream()
          .flatMap(parent -> Declaration.classNamesIn(parent.node().signature).stream())
          .forEach(name -> expect(name, type));
    }
  }

  @Override
  public void onReached(MethodInfo method) {
    if (received.isEmpty() || !isOfUser(method.owner())) {
      return;
    }
    for (AbstractInsnNode instruction : method.instructions(AbstractInsnNode.class)) {
      if (instruction instanceof TypeInsnNode cast && cast.getOpcode() != Opcodes.NEW) {
        expect(cast.desc, method);
      } else if (instruction instanceof LdcInsnNode load && load.cst instanceof Type literal) {
        expect(literal.getInternalName(), method);
      }
    }
  }

  private boolean isOfUser(ClassInfo type) {
    return configuration.frameworks().isUsers(type) || configuration.isApplication(type);
  }

  private void expect(String name, Item user) {
    ClassInfo type = solver.program.find(name);
    if (type != null && received.stream().anyMatch(type::isSubtypeOf)) {
      constructors
          .computeIfAbsent(type, this::constructorsOf)
          .forEach(constructor -> solver.use(constructor, new Reason(Cause.REFLECTION, user)));
    }
  }

  private List<MethodInfo> constructorsOf(ClassInfo type) {
    return Stream.concat(Stream.of(type), applicationClasses())
        .filter(each -> each.supertypes().contains(type) && !each.isAbstract())
        .flatMap(each -> Stream.ofNullable(each.declared("<init>()V")))
        .toList();
  }

  private Stream<ClassInfo> applicationClasses() {
    return Reachability.applicationClasses(solver.program, configuration).stream();
  }
}
