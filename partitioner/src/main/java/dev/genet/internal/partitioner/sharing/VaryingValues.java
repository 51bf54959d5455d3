package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.ParameterUses;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.typecheck.heap.Heap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds what in a static field's first value comes from chance, the clock or the environment. */
final class VaryingValues {
  private static final int DEEPEST = 4;
  private static final Pattern CHANCE_OR_TIME =
      Pattern.compile(
          "java/lang/(System\\.(nanoTime|currentTimeMillis)|(Strict)?Math\\.random)\\(.*"
              + "|java/util/(UUID\\.randomUUID|Calendar\\.getInstance|concurrent/ThreadLocalRandom\\.current)\\(.*"
              + "|java/util/(Date|GregorianCalendar|Random|SplittableRandom)\\.<init>\\(\\)V"
              + "|java/security/SecureRandom\\.(<init>|getInstance.*|getSeed)\\(.*"
              + "|java/time/(Instant|(Local|Zoned|Offset)(Date)?Time|LocalDate)\\.now\\((Ljava/time/ZoneId;)?\\).*"
              + "|java/time/Clock\\.(millis|instant)\\(.*|javax?/.*Generator\\.gen(erate)?Key(Pair)?\\(.*");
  private static final Pattern OF_THE_PROCESS =
      Pattern.compile(
          "java/lang/(System\\.identityHashCode|ProcessHandle\\.current|Thread\\.currentThread)\\(.*"
              + "|java/lang/management/ManagementFactory\\.getRuntimeMXBean.*|java/net/InetAddress\\.getLocalHost.*");

  /** A generator, a logger or a lock is no data, and each side can well use its own. */
  private static final Pattern DATA =
      Pattern.compile(
          "java/(util/(Collection|Map|Optional|Date|Calendar|BitSet)|lang/(Number|CharSequence)|nio/(Buffer|file/Path)|io/File"
              + "|security/(Key|KeyPair|spec/.*)|net/InetAddress)|javax/crypto/(Mac|Cipher)");

  /**
   * @param part the field of the static's object that holds the value, if it is not the whole
   * @param setting the property or variable that is read
   */
  record Source(Site site, @Nullable FieldInfo part, @Nullable String setting) {
    String name() {
      MethodInsnNode call = (MethodInsnNode) site.instruction();
      return call.owner.replace('/', '.') + "#" + call.name;
    }
  }

  private final Program program;
  private final Configuration configuration;
  private final Set<Object> visited = new HashSet<>();

  VaryingValues(Program program, Configuration configuration) {
    this.program = program;
    this.configuration = configuration;
  }

  List<Source> of(FieldInfo field) {
    visited.clear();
    List<Source> sources = new ArrayList<>();
    addInitial(field, DEEPEST, sources);
    sources.removeIf(source -> !isData((source.part() == null ? field : source.part()).type()));
    return sources;
  }

  /** The static fields whose varying values go into this one's, and itself if it has one. */
  List<FieldInfo> originsOf(FieldInfo field) {
    List<Source> own = of(field);
    List<FieldInfo> read =
        visited.stream().filter(FieldInfo.class::isInstance).map(FieldInfo.class::cast).toList();
    return read.stream()
        .filter(
            other -> of(other).stream().anyMatch(one -> one.part() == null && own.contains(one)))
        .sorted(Comparator.comparing(FieldInfo::toString))
        .toList();
  }

  /** Whether the method, or one that it or its lambdas call, asks for chance or the time. */
  boolean isAskedForIn(MethodInfo method) {
    return isAskedForIn(method, 2);
  }

  private boolean isAskedForIn(MethodInfo method, int depth) {
    for (AbstractInsnNode instruction : method.node().instructions) {
      Handle target = Site.targetOf(instruction);
      ClassInfo owner = target == null ? null : program.find(target.getOwner());
      if (target != null && owner != null) {
        String signature = target.getName() + target.getDesc();
        MethodInfo callee = owner.resolveMethod(signature);
        if (CHANCE_OR_TIME.matcher(owner.name() + '.' + signature).matches()
            || owner.isSubtypeOf("java/util/Random")
            || (depth > 0
                && callee != null
                && configuration.isApplication(owner)
                && isAskedForIn(callee, depth - 1))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isData(Type type) {
    ClassInfo known = program.classOf(type);
    return known == null
        || Heap.isValue(type)
        || known.isRecord()
        || known.supertypes().stream().anyMatch(parent -> DATA.matcher(parent.name()).matches());
  }

  private void addInitial(FieldInfo field, int depth, List<Source> found) {
    if (!configuration.isApplication(field.owner()) || !visited.add(field)) {
      return;
    }
    for (MethodInfo method : field.owner().methods()) {
      List<FieldInsnNode> uses =
          method.fieldAccesses().stream()
              .filter(use -> use.name.equals(field.name()) && field.equals(program.fieldOf(use)))
              .toList();
      if (!uses.isEmpty()
          && (method.isInitializer() || Idioms.setsUpOnce(method) || Idioms.loadsStatics(method))) {
        for (FieldInsnNode use : uses) {
          if (use.getOpcode() == Opcodes.PUTSTATIC) {
            addOperand(new Site(method, use), 0, depth, found);
          } else {
            addFillings(new Site(method, use), depth, found);
          }
        }
      }
    }
  }

  private void addOperand(Site user, int position, int depth, List<Source> found) {
    List<AbstractInsnNode> origins = user.operand(position);
    origins.forEach(origin -> add(user.at(origin), depth, found));
    if (origins.size() > 1) {
      // A condition chooses among them.
      InsnList all = user.method().node().instructions;
      int[] places =
          origins.stream()
              .filter(origin -> !(origin instanceof Origins.Parameter))
              .mapToInt(all::indexOf)
              .sorted()
              .toArray();
      for (JumpInsnNode jump : user.method().instructions(JumpInsnNode.class)) {
        int target = all.indexOf(jump.label);
        if (places.length > 1 && target > places[0] && target <= places[places.length - 1]) {
          add(user.at(jump), depth, found);
        }
      }
    }
  }

  private void add(Site value, int depth, List<Source> found) {
    AbstractInsnNode instruction = value.instruction();
    if (instruction instanceof Origins.Parameter
        || !visited.add(instruction)
        || DynamicCall.at(instruction) instanceof Lambda) {
      return;
    } else if (instruction instanceof MethodInsnNode call && !addCall(value, call, depth, found)) {
      return;
    } else if (instruction instanceof FieldInsnNode read && read.getOpcode() == Opcodes.GETSTATIC) {
      Stream.ofNullable(program.fieldOf(read)).forEach(field -> addInitial(field, depth, found));
      return;
    }
    List<Source> ofOperands = new ArrayList<>();
    for (int position = 0; position < Idioms.operandCount(instruction); position++) {
      addOperand(value, position, depth, ofOperands);
    }
    // What is computed from an object need not come from the one field of it that varies.
    ofOperands.stream().filter(source -> source.part() == null).forEach(found::add);
    addFillings(value, depth, found);
  }

  /** Returns whether the result may also depend on the operands. */
  private boolean addCall(Site site, MethodInsnNode call, int depth, List<Source> found) {
    String callee = call.owner + '.' + call.name + call.desc;
    boolean inApplication = configuration.isApplication(site.method().owner());
    if (CHANCE_OR_TIME.matcher(callee).matches()
        || (inApplication
            && (OF_THE_PROCESS.matcher(callee).matches() || hashesNewObject(site, call)))) {
      found.add(new Source(site, null, null));
      return false;
    } else if (inApplication && JdkStateCheck.readsSetting(call)) {
      String name = JdkStateCheck.textOf(site, 0);
      if (name != null
          && !configuration.settings().contains(name)
          && !name.matches("\\w+\\.separator|os\\.(name|arch)")) {
        found.add(new Source(site, null, name));
      }
      return false;
    }
    MethodInfo target = program.methodOf(call);
    Type result = Type.getReturnType(call.desc);
    if (target != null
        && depth > 0
        && (configuration.isApplication(target.owner())
            || Heap.isValue(result)
            || result.getSort() == Type.ARRAY)) {
      for (AbstractInsnNode instruction : target.node().instructions) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
          addOperand(new Site(target, instruction), 0, depth - 1, found);
        } else if (opcode == Opcodes.PUTFIELD
            && target.isConstructor()
            && configuration.isApplication(target.owner())) {
          List<Source> stored = new ArrayList<>();
          addOperand(new Site(target, instruction), 0, depth - 1, stored);
          FieldInfo field = program.fieldOf((FieldInsnNode) instruction);
          stored.forEach(
              source ->
                  found.add(
                      source.part() != null
                          ? source
                          : new Source(source.site(), field, source.setting())));
        }
      }
    }
    return true;
  }

  private static boolean hashesNewObject(Site site, MethodInsnNode call) {
    return call.name.matches("hashCode|toString")
        && call.getOpcode() == Opcodes.INVOKEVIRTUAL
        && site.argument(0).stream()
            .anyMatch(
                made -> made instanceof TypeInsnNode type && type.desc.equals("java/lang/Object"));
  }

  /** What constructs the object, is put into it, or fills it, in the same method. */
  private void addFillings(Site object, int depth, List<Source> found) {
    for (AbstractInsnNode user : object.method().node().instructions) {
      Site site = object.at(user);
      if (user.getOpcode() >= Opcodes.IASTORE && user.getOpcode() <= Opcodes.SASTORE) {
        if (site.operand(2).contains(object.instruction())) {
          addOperand(site, 0, depth, found);
        }
      } else if (user instanceof MethodInsnNode call && call.getOpcode() != Opcodes.INVOKESTATIC) {
        if (call.name.equals("nextBytes") && site.operand(0).contains(object.instruction())) {
          addOperand(site, 1, depth, found);
        } else if (call.name.matches("<init>|init|add.*|put.*|append|set.*")
            && site.argument(0).contains(object.instruction())
            && visited.add(List.of(call))
            && addCall(site, call, depth, found)) {
          addArguments(site, call, depth, found);
        }
      }
    }
  }

  private void addArguments(Site site, MethodInsnNode call, int depth, List<Source> found) {
    MethodInfo target = program.methodOf(call);
    int count = Type.getArgumentCount(call.desc);
    for (int argument = 1; argument <= count; argument++) {
      List<Source> given = new ArrayList<>();
      addOperand(site, count - argument, depth, given);
      FieldInfo field = target == null ? null : fieldSetFrom(target, argument);
      given.forEach(
          source ->
              found.add(
                  field == null || source.part() != null
                      ? source
                      : new Source(source.site(), field, source.setting())));
    }
  }

  private @Nullable FieldInfo fieldSetFrom(MethodInfo method, int parameter) {
    return new ParameterUses(method, parameter)
        .handovers()
        .filter(store -> store.getOpcode() == Opcodes.PUTFIELD)
        .map(store -> program.fieldOf((FieldInsnNode) store))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
