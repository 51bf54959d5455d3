package dev.genet.internal.partitioner.plan;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.JdkNeeds;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.check.DefaultUses;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** Gathers the {@link JdkNeeds} of an analysed program. */
final class PlatformNeeds {
  private static final String LOCALE = "java/util/Locale";

  private final Configuration configuration;
  private final SortedSet<String> localeConstants = new TreeSet<>();
  private final SortedSet<String> localeTexts = new TreeSet<>();

  private PlatformNeeds(Configuration configuration) {
    this.configuration = configuration;
  }

  static JdkNeeds of(Configuration configuration, Partition partition) {
    Slice enclave = partition.enclave();
    PlatformNeeds needs = new PlatformNeeds(configuration);
    needs.noteLocales(enclave);
    if (partition.profiles().classes().stream()
        .anyMatch(entering -> entering.type().getInternalName().equals(LOCALE))) {
      needs.noteLocales(partition.host());
    }
    SortedMap<Symbol, List<Edge>> uses = new TreeMap<>();
    enclave.platformUses().stream()
        .collect(
            Collectors.groupingBy(
                Slice.PlatformUse::item,
                Collectors.mapping(Slice.PlatformUse::reason, Collectors.toList())))
        .forEach((item, reasons) -> uses.put(Symbol.of(item), Reason.edgesOf(reasons)));
    SortedMap<String, List<Edge>> lookedUp = new TreeMap<>();
    enclave
        .methodsOfAnyClass()
        .forEach((name, reasons) -> lookedUp.put(name, Reason.edgesOf(reasons)));
    return new JdkNeeds(
        namesOf(enclave.platformClasses()),
        uses,
        lookedUp,
        namesOf(partition.outboundTypes()),
        needs.localeConstants,
        needs.localeTexts,
        DefaultUses.in(enclave, configuration),
        enclave.reached().stream().anyMatch(method -> method.has(Opcodes.ACC_NATIVE)),
        enclave.classes().stream().anyMatch(type -> (type.node().version & 0xffff) < Opcodes.V1_7));
  }

  /**
   * Takes the constants of {@code Locale}, and where a locale is made from strings, those of that
   * class and of the user's own code that look like a part of one.
   */
  private void noteLocales(Slice code) {
    Set<ClassInfo> makers = new HashSet<>();
    for (MethodInfo method : code.reached()) {
      for (AbstractInsnNode instruction : method.node().instructions) {
        Handle call = Site.targetOf(instruction);
        if (instruction instanceof FieldInsnNode read && read.owner.equals(LOCALE)) {
          localeConstants.add(read.name);
        } else if (call != null
            && call.getOwner().startsWith(LOCALE)
            && call.getDesc().startsWith("(Ljava/lang/String;")) {
          makers.add(method.owner());
        }
      }
    }
    if (!makers.isEmpty()) {
      code.reached().stream()
          .filter(
              method ->
                  makers.contains(method.owner()) || configuration.isApplication(method.owner()))
          .flatMap(method -> Instructions.textsIn(method.instructions(AbstractInsnNode.class)))
          .filter(text -> text.length() == 2 || Named.localeOf(text) != null)
          .forEach(text -> localeTexts.add(text));
    }
  }

  private static SortedSet<String> namesOf(Set<ClassInfo> classes) {
    return new TreeSet<>(classes.stream().map(ClassInfo::name).toList());
  }
}
