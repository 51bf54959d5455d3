package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.integration.Frameworks;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Decides which members of an entry class the enclave dispatches. */
final class Offers {
  private final Configuration configuration;
  private final Solver host;
  private final Set<String> namedByHost = new HashSet<>();
  private final List<Extension> extensions = Extension.installed();
  final BlindSpots blindSpots;

  Offers(Configuration configuration, Solver host, Slice hostsOwn) {
    this.configuration = configuration;
    this.host = host;
    hostsOwn
        .sites(LdcInsnNode.class)
        .map(site -> ((LdcInsnNode) site.instruction()).cst)
        .forEach(
            constant ->
                namedByHost.add(
                    constant instanceof Type type
                        ? type.getDescriptor()
                        : "L" + constant.toString().replace('.', '/') + ";"));
    blindSpots = new BlindSpots(configuration, hostsOwn);
  }

  boolean isOffered(BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    ClassInfo shield = configuration.boundary().shields().get(entryMethod.entry());
    return isIncluded(entryMethod)
        || ((!configuration.isShielded(entryMethod.entry())
                || method.isConstructor()
                || (shield != null && overrides(shield, entryMethod)))
            && isCallable(entryMethod));
  }

  /** Whether a rule, an annotation or a supertype says that code which nobody sees may call it. */
  boolean invitesOthers(BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    return isIncluded(entryMethod)
        || isAnnotated(method)
        || isCalledByFramework(entryMethod)
        || (method.isConstructor() && entryMethod.entry().node().visibleAnnotations != null)
        || overriddenBy(entryMethod)
            .anyMatch(
                inherited ->
                    inherited.owner().isPlatform()
                        || isAnnotated(inherited)
                        || isRemote(inherited.owner())
                        || host.unseen().contains(inherited));
  }

  /** Whether an annotation or a constant can lead a library to the class. */
  boolean isAnnouncedToOthers(ClassInfo entry) {
    return entry.node().visibleAnnotations != null
        || namedByHost.contains("L" + entry.name() + ";");
  }

  private boolean isCalledByFramework(BoundaryMethod member) {
    return extensions.stream().anyMatch(extension -> extension.calls(member));
  }

  private boolean isIncluded(BoundaryMethod entryMethod) {
    // A pattern that was meant for a package's beans must not open a shield.
    Collection<Item> included =
        configuration.isShielded(entryMethod.entry())
            ? configuration.includedByName()
            : configuration.included();
    return included.contains(entryMethod.entry()) || included.contains(entryMethod.method());
  }

  /** Whether the host's code, a framework or the JDK can call it. */
  private boolean isCallable(BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    Frameworks frameworks = configuration.frameworks();
    if (frameworks.drivers().contains(entryMethod.entry())) {
      return method.has(Opcodes.ACC_PUBLIC);
    }
    if (frameworks.adapterOf(entryMethod.entry()) != null
        && method.signature().equals("<init>()V")) {
      return true;
    }
    // No rule names a companion, so it offers only what is seen to be called.
    if ((configuration.mainClass() == null && !configuration.isCompanion(entryMethod.entry()))
        || host.kept().contains(method)
        || isAnnotated(method)
        || isCalledByFramework(entryMethod)) {
      return true;
    }
    if (method.isConstructor()) {
      return blindSpots.constructs || isAnnouncedToOthers(entryMethod.entry());
    }
    return overriddenBy(entryMethod)
        .anyMatch(
            inherited ->
                isUsedByOthers(inherited.owner())
                    || host.kept().contains(inherited)
                    || isAnnotated(inherited));
  }

  private static Stream<MethodInfo> overriddenBy(BoundaryMethod entryMethod) {
    return entryMethod.entry().supertypes().stream()
        .filter(type -> type != entryMethod.entry() && entryMethod.method().isVirtual())
        .map(type -> type.declared(entryMethod.method().signature()))
        .filter(Objects::nonNull)
        .filter(MethodInfo::isVirtual);
  }

  /** Whether code that the analysis cannot see may call this supertype's methods. */
  private boolean isUsedByOthers(ClassInfo supertype) {
    return !configuration.isApplication(supertype)
        || namedByHost.contains("L" + supertype.name() + ";")
        || isRemote(supertype);
  }

  private static boolean isRemote(ClassInfo supertype) {
    return supertype.name().matches(".*MX?Bean") || supertype.isSubtypeOf("java/rmi/Remote");
  }

  /** A bridge counts if the method that it leads to is overridden. */
  private static boolean overrides(ClassInfo shield, BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    Stream<String> bridged =
        method.has(Opcodes.ACC_BRIDGE)
            ? method.instructions(MethodInsnNode.class).stream()
                .filter(call -> call.getOpcode() != Opcodes.INVOKESPECIAL)
                .map(call -> call.name + call.desc)
            : Stream.empty();
    return method.isVirtual()
        && Stream.concat(Stream.of(method.signature()), bridged)
            .map(shield::resolveMethod)
            .filter(Objects::nonNull)
            .anyMatch(
                selected ->
                    !selected.has(Opcodes.ACC_BRIDGE)
                        && !entryMethod.entry().supertypes().contains(selected.owner())
                        && (!method.isPackagePrivate()
                            || selected
                                .owner()
                                .packageName()
                                .equals(method.owner().packageName())));
  }

  static boolean isAnnotated(MethodInfo method) {
    return method.node().visibleParameterAnnotations != null
        || Stream.ofNullable(method.node().visibleAnnotations)
            .flatMap(List::stream)
            .anyMatch(annotation -> !annotation.desc.startsWith("Ljava/lang/"));
  }
}
