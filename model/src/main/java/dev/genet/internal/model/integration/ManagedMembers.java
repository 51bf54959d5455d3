package dev.genet.internal.model.integration;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Forwarder;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.RuntimeAnnotations;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Adds a {@link Forwarder} for each member that a container would miss in a proxy. */
final class ManagedMembers {
  private final Program program;
  private final List<String> annotations;
  private final Set<String> exempt;

  private ManagedMembers(Program program, List<String> annotations, Set<String> exempt) {
    this.program = program;
    this.annotations = annotations;
    this.exempt = exempt;
  }

  /**
   * The new bytes of the classes that change, by internal name.
   *
   * @param exempt members that a rule names, as {@code a.B#member}
   */
  static Map<String, byte[]> in(
      Program program, List<ClassInfo> entries, List<String> annotations, Set<String> exempt) {
    ManagedMembers lowering = new ManagedMembers(program, annotations, exempt);
    Map<String, byte[]> rewritten = new HashMap<>();
    entries.stream()
        .flatMap(entry -> entry.lineage().stream())
        .filter(type -> !type.isPlatform())
        .distinct()
        .forEach(
            type -> {
              List<Item> members =
                  Stream.<Item>concat(type.fields().stream(), type.methods().stream())
                      .filter(lowering::isManaged)
                      .toList();
              if (!members.isEmpty()) {
                rewritten.put(type.name(), lowering.withForwarders(type, members));
              }
            });
    return rewritten;
  }

  private boolean isManaged(Item member) {
    boolean isHidden =
        member instanceof MethodInfo method
            ? method.has(Opcodes.ACC_PRIVATE) && !method.isConstructor()
            : !((FieldInfo) member).has(Opcodes.ACC_FINAL);
    return isHidden
        && !member.isStatic()
        && hasAnnotation(member, new HashSet<>())
        && !exempt.contains(member.toString().replaceFirst("\\(.*", "").replace('$', '.'));
  }

  /** An application may compose its own. */
  private boolean hasAnnotation(Item item, Set<String> visited) {
    return RuntimeAnnotations.of(item).stream()
        .filter(visited::add)
        .anyMatch(
            name ->
                annotations.contains(name)
                    || Stream.ofNullable(program.find(name))
                        .anyMatch(type -> hasAnnotation(type, visited)));
  }

  /** They come first, since a container sets fields before it calls setters. */
  private byte[] withForwarders(ClassInfo type, List<Item> members) {
    ClassReader reader = new ClassReader(program.bytesOf(type.name()));
    ClassNode copy = new ClassNode();
    reader.accept(copy, 0);
    copy.methods.addAll(
        0,
        members.stream()
            .map(
                member ->
                    member instanceof FieldInfo field
                        ? setterOf(field)
                        : callerOf((MethodInfo) member))
            .toList());
    ClassWriter out = new ClassWriter(reader, 0);
    copy.accept(out);
    return out.toByteArray();
  }

  private static MethodNode setterOf(FieldInfo field) {
    FieldNode original = field.node();
    String signature = original.signature == null ? null : "(" + original.signature + ")V";
    MethodNode setter =
        new MethodNode(
            Opcodes.ACC_PROTECTED,
            Forwarder.nameFor(field),
            "(" + original.desc + ")V",
            signature,
            null);
    setter.visitParameter(original.name, 0);
    setter.visibleAnnotations = original.visibleAnnotations;
    Stream.of(original.visibleAnnotations, original.visibleTypeAnnotations)
        .filter(Objects::nonNull)
        .flatMap(List::stream)
        .map(annotation -> annotation.desc)
        .filter(name -> name.endsWith("/Nullable;"))
        .distinct()
        .forEach(name -> setter.visitParameterAnnotation(0, name, true));
    GeneratorAdapter code = begin(setter);
    code.visitFieldInsn(Opcodes.PUTFIELD, field.owner().name(), original.name, original.desc);
    code.returnValue();
    return setter;
  }

  private static MethodNode callerOf(MethodInfo method) {
    MethodNode original = method.node();
    MethodNode caller =
        new MethodNode(
            Opcodes.ACC_PROTECTED,
            Forwarder.nameFor(method),
            original.desc,
            original.signature,
            original.exceptions.toArray(String[]::new));
    caller.parameters = original.parameters;
    caller.visibleAnnotations = original.visibleAnnotations;
    caller.visibleAnnotableParameterCount = original.visibleAnnotableParameterCount;
    caller.visibleParameterAnnotations = original.visibleParameterAnnotations;
    GeneratorAdapter code = begin(caller);
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL, method.owner().name(), original.name, original.desc, false);
    code.returnValue();
    return caller;
  }

  private static GeneratorAdapter begin(MethodNode method) {
    method.maxLocals = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
    // At least two, for a long result.
    method.maxStack = Math.max(2, method.maxLocals);
    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    code.loadThis();
    code.loadArgs();
    return code;
  }
}
