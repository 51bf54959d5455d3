package dev.genet.internal.partitioner.shred;

import dev.genet.internal.enclave.Shredded;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.SerialVersion;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Exclusions;
import dev.genet.internal.model.plan.Kept;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Stub;
import dev.genet.internal.model.plan.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes a class of the application with only what the enclave keeps of it. */
public final class Shredder extends Pruner {
  private final KeptCode kept;
  private final Exclusions excluded;
  private final boolean isStubbed;

  private Shredder(
      ClassVisitor out,
      Program classes,
      KeptCode kept,
      Exclusions excluded,
      ClassInfo type,
      boolean isStubbed) {
    super(
        kept.usesSerialization() ? new SerialVersion(out, type) : out,
        type,
        kept::keeps,
        name -> classes.containerOf(name) == null || kept.keepsClass(name));
    this.kept = kept;
    this.excluded = excluded;
    this.isStubbed = isStubbed;
  }

  /** Returns class files by internal name. */
  public static SortedMap<String, byte[]> shred(Plan plan, Program classes) {
    return shred(plan.enclave(), plan.rules().excluded(), plan.boundary().stubs(), classes);
  }

  public static SortedMap<String, byte[]> shred(
      KeptCode kept, Exclusions excluded, List<Stub> stubs, Program classes) {
    Set<ClassInfo> stubbed = new HashSet<>();
    stubs.forEach(
        stub -> stub.types().forEach(type -> stubbed.addAll(classes.get(type).supertypes())));
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (String name : kept.classes()) {
      if (kept.keepsUnchanged(name)) {
        files.put(name, classes.bytesOf(name));
        continue;
      }
      ClassInfo type = classes.get(name);
      // Not seeded with the old constant pool, which holds the strings of shredded code.
      ClassWriter out = new ClassWriter(0);
      type.node().accept(new Shredder(out, classes, kept, excluded, type, stubbed.contains(type)));
      files.put(name, out.toByteArray());
    }
    return files;
  }

  /** The enclave puts the host's value into a shared static, so compiled code must not fold it. */
  @Override
  public @Nullable FieldVisitor visitField(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      @Nullable Object value) {
    Kept field =
        kept.items().get(Symbol.of(Objects.requireNonNull(type.resolveField(name, descriptor))));
    boolean shared = field != null && field.edges().contains(new Edge(Cause.SHARED_STATIC, null));
    return super.visitField(
        shared ? access & ~Opcodes.ACC_FINAL : access, name, descriptor, signature, value);
  }

  @Override
  @Nullable MethodVisitor write(MethodInfo method, MethodVisitor out) {
    if (kept.isLive(method) || method.has(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) {
      return new LookupGuards(out, method.node().maxLocals);
    }
    ClassInfo type = method.owner();
    boolean wholeClass = method.isInitializer() || method.isConstructor() || !kept.isLive(type);
    MethodNode trapped = copyOf(method);
    if (method.isInitializer() && isStubbed) {
      // Making a stub initializes its supertypes, of whose static fields the enclave uses none.
      trapped.instructions = new InsnList();
      trapped.instructions.add(new InsnNode(Opcodes.RETURN));
    } else {
      trapped.instructions =
          trap(
              Type.getInternalName(Shredded.class),
              "method",
              Objects.requireNonNullElse(
                  excluded.ruleFor(method),
                  wholeClass ? type.toString() : type + "#" + method.name()));
    }
    trapped.tryCatchBlocks.clear();
    trapped.maxStack = 1;
    trapped.accept(out);
    return null;
  }
}
