package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.plan.Cause;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** JavaBeans and JMX reflect on the objects that they are given, from inside the JDK. */
final class BeansPlugin implements Plugin {
  private static final Pattern BEAN_USER =
      Pattern.compile(
          "java/beans/(XMLEncoder|XMLDecoder|Encoder|Statement|Expression|EventHandler)");

  private final Solver solver;
  private final Set<ClassInfo> done = new HashSet<>();

  BeansPlugin(Solver solver) {
    this.solver = solver;
  }

  @Override
  public void onQuiet() {
    for (ClassInfo used : List.copyOf(solver.platformClasses())) {
      if (BEAN_USER.matcher(used.name()).matches()) {
        keepPublicMembers(type -> true, used);
      } else if (used.name().equals("javax/management/MBeanServer")) {
        keepPublicMembers(type -> type.isInterface() && type.name().matches(".*MX?Bean"), used);
      }
    }
  }

  private void keepPublicMembers(Predicate<ClassInfo> inspected, ClassInfo user) {
    List.copyOf(solver.instantiated()).stream()
        .flatMap(type -> type.supertypes().stream())
        .filter(type -> !type.isPlatform() && inspected.test(type) && done.add(type))
        .flatMap(type -> Stream.<Item>concat(type.methods().stream(), type.fields().stream()))
        .filter(member -> member.has(Opcodes.ACC_PUBLIC))
        .forEach(member -> solver.use(member, new Reason(Cause.REFLECTION, user)));
  }
}
