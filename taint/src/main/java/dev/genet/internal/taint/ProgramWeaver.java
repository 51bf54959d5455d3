package dev.genet.internal.taint;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.tracker.weave.ClassWeaver;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Weaves the shredded classes. */
public final class ProgramWeaver {
  /** The one class that weaving gives a method. */
  public static final String GAINS_A_METHOD = "java/lang/ref/WeakReference";

  private static final String GET = "()Ljava/lang/Object;";

  private final Program program;
  private final TrackerCode tracker;
  private final Summaries summaries;
  private final ProgramRules rules;
  private final SortedSet<String> withoutModel = new TreeSet<>();

  ProgramWeaver(Program program, TrackerCode tracker, Summaries summaries, ProgramRules rules) {
    this.program = program;
    this.tracker = tracker;
    this.summaries = summaries;
    this.rules = rules;
  }

  /** Takes files by any name, and leaves those alone that are no classes. */
  public SortedMap<String, byte[]> weaveFiles(SortedMap<String, byte[]> files) {
    SortedMap<String, byte[]> woven = new TreeMap<>(files);
    woven.replaceAll(
        (file, bytes) -> file.endsWith(".class") && file.contains("/") ? weave(bytes) : bytes);
    return woven;
  }

  public SortedMap<String, byte[]> weaveClasses(SortedMap<String, byte[]> classes) {
    SortedMap<String, byte[]> woven = new TreeMap<>(classes);
    woven.replaceAll((name, bytes) -> weave(bytes));
    return woven;
  }

  /** The native methods and intrinsics, of those woven so far, that taint all they can write. */
  public SortedSet<String> withoutModel() {
    return Collections.unmodifiableSortedSet(withoutModel);
  }

  private byte[] weave(byte[] bytes) {
    ClassNode type = ClassWeaver.read(bytes);
    if (TrackerCode.owns(type.name)) {
      // Only marked, so that it is not woven when it is loaded either.
      return ClassWeaver.write(type);
    }
    ClassInfo known = program.get(type.name);
    if (type.fields.stream()
            .flatMap(field -> Stream.of(field.name, field.name + ClassWeaver.SHADOW))
            .distinct()
            .count()
        < 2L * type.fields.size()) {
      throw new BadInputException(
          known.toString(),
          "has fields whose names the taint tracker cannot tell apart. Use a build of it that is not obfuscated. [GEN213]");
    }
    type.methods.stream()
        .flatMap(method -> Stream.ofNullable(known.declared(method.name + method.desc)))
        .filter(summaries::lacksModel)
        .forEach(method -> withoutModel.add(method.toString()));
    if (type.name.equals(GAINS_A_METHOD)) {
      type.methods.add(overrideOfGet());
    }
    try {
      weaveMethods(type);
      type.fields.addAll(tracker.fieldsFor(type.name));
      return ClassWeaver.write(type);
    } catch (MethodTooLargeException e) {
      MethodInfo method =
          Objects.requireNonNull(known.declared(e.getMethodName() + e.getDescriptor()));
      if ((initializesTables(method) || onlyStoresConstants(method)) && rules.bare.add(method)) {
        return weave(bytes);
      }
      throw new BadInputException(
          method.toString(),
          "would pass the JVM's limit of 64 KB with taint tracking. Split the method. [GEN212]");
    } catch (ClassTooLargeException e) {
      throw new BadInputException(
          known.toString(),
          "would have too many constants with taint tracking. Split the class. [GEN212]");
    }
  }

  /** Under {@code implicit} each branch of a loop changes labels, so no loop is steady. */
  private void weaveMethods(ClassNode type) {
    Map<MethodNode, List<SteadyLoop>> loops = new HashMap<>();
    type.methods.forEach(
        method -> loops.put(method, rules.implicit ? List.of() : SteadyLoop.in(method, rules)));
    ClassWeaver.weave(type, rules)
        .forEach(
            (method, variables) -> {
              if (!variables.hasControl()) {
                loops.getOrDefault(method, List.of()).forEach(loop -> loop.add(variables));
              }
            });
  }

  /** Whether it takes nothing and reads no secret, like the initializers of generated tables. */
  private boolean initializesTables(MethodInfo method) {
    return method.isInitializer()
        && method.instructions(FieldInsnNode.class).stream()
            .allMatch(
                access ->
                    rules.sourceOf(access) == 0
                        && (access.owner.equals(method.owner().name()) || isOfJdk(access.owner)))
        && method.instructions(MethodInsnNode.class).stream()
            .allMatch(call -> call.desc.endsWith(")V") || isOfJdk(call.owner));
  }

  /** Whether it takes nothing, and does no more than put constants and new arrays into arrays. */
  private boolean onlyStoresConstants(MethodInfo method) {
    return method.isStatic()
        && method.descriptor().equals("()V")
        && method.instructions(AbstractInsnNode.class).stream().allMatch(this::makesOrStores);
  }

  private boolean makesOrStores(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof FieldInsnNode access) {
      return opcode == Opcodes.GETSTATIC
          && access.desc.startsWith("[")
          && rules.sourceOf(access) == 0;
    }
    return opcode <= Opcodes.ALOAD
        || (opcode >= Opcodes.ISTORE && opcode <= Opcodes.SWAP)
        || opcode == Opcodes.NEWARRAY
        || opcode == Opcodes.ANEWARRAY
        || opcode == Opcodes.RETURN;
  }

  private boolean isOfJdk(String name) {
    return program.jdk().ownsPackageOf(name);
  }

  /**
   * Even the interpreter replaces {@code Reference.get}, so only a call site can label its result.
   */
  private static MethodNode overrideOfGet() {
    MethodNode get =
        new MethodNode(Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, "get", GET, null, null);
    get.visitVarInsn(Opcodes.ALOAD, 0);
    get.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/ref/Reference", "get", GET, false);
    get.visitInsn(Opcodes.ARETURN);
    get.visitMaxs(1, 1);
    return get;
  }
}
