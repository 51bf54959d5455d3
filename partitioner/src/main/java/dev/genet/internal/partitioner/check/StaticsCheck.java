package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Warns of static fields that one side writes and the other reads, since each has its own. */
public final class StaticsCheck {
  private final Map<FieldInfo, Site> reads = new LinkedHashMap<>();
  private final Map<FieldInfo, Site> writes = new LinkedHashMap<>();
  private final Program program;

  private StaticsCheck(Program program, Configuration configuration, Slice side) {
    this.program = program;
    for (MethodInfo method : side.reached()) {
      boolean own = configuration.isApplication(method.owner());
      for (AbstractInsnNode instruction : method.node().instructions) {
        if (own || instruction instanceof FieldInsnNode) {
          note(new Site(method, instruction), own);
        }
      }
    }
  }

  public static void run(
      Program program, Configuration configuration, Partition partition, Diagnostics diagnostics) {
    StaticsCheck host = new StaticsCheck(program, configuration, partition.host());
    StaticsCheck enclave = new StaticsCheck(program, configuration, partition.enclave());
    host.warnOfWrites("host", enclave, "enclave", configuration, diagnostics);
    enclave.warnOfWrites("enclave", host, "host", configuration, diagnostics);
  }

  private void warnOfWrites(
      String writer,
      StaticsCheck other,
      String reader,
      Configuration configuration,
      Diagnostics diagnostics) {
    writes.forEach(
        (field, write) -> {
          Site read = other.reads.get(field);
          // A library's field that both sides write is a cache, which each fills for itself.
          if (read != null
              && !configuration.holdsCompanion(field)
              && !configuration.boundary().sharedStatics().contains(field)
              && (configuration.isApplication(field.owner()) || !other.writes.containsKey(field))) {
            diagnostics.warn(
                write,
                "the "
                    + writer
                    + " writes the static field "
                    + field
                    + ", and the "
                    + reader
                    + " reads its own copy in "
                    + read
                    + ". Pass the value with the call, or name a field that is not final in a <SharedStatic>. [GEN303]");
          }
        });
  }

  private void note(Site site, boolean followContents) {
    AbstractInsnNode instruction = site.instruction();
    int opcode = instruction.getOpcode();
    if (opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC) {
      put(opcode == Opcodes.GETSTATIC ? reads : writes, site, instruction);
    } else if (followContents) {
      changedBy(site).stream()
          .flatMap(this::throughGetter)
          .filter(origin -> origin.getOpcode() == Opcodes.GETSTATIC)
          .forEach(origin -> put(writes, site, origin));
    }
  }

  /** Looks into a static method such as {@code getInstance}. */
  private Stream<AbstractInsnNode> throughGetter(AbstractInsnNode origin) {
    if (!(origin instanceof MethodInsnNode call) || call.getOpcode() != Opcodes.INVOKESTATIC) {
      return Stream.of(origin);
    }
    return Stream.ofNullable(program.methodOf(call)).flatMap(MethodInfo::returnedValues);
  }

  private static List<AbstractInsnNode> changedBy(Site site) {
    int opcode = site.instruction().getOpcode();
    if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      return site.operand(2);
    }
    if (opcode == Opcodes.PUTFIELD) {
      return site.operand(1);
    }
    return site.instruction() instanceof MethodInsnNode call && Mutation.isMutator(call)
        ? site.argument(0)
        : List.of();
  }

  private void put(Map<FieldInfo, Site> uses, Site site, AbstractInsnNode instruction) {
    FieldInfo field = program.fieldOf((FieldInsnNode) instruction);
    // Each side runs a class's initializer for itself.
    if (field != null
        && !field.owner().isPlatform()
        && !field.has(Opcodes.ACC_SYNTHETIC)
        && !(site.method().isInitializer()
            && site.method().owner() == field.owner()
            && uses == writes)) {
      uses.putIfAbsent(field, site);
    }
  }
}
