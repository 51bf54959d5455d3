package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/** Once the code uses Java serialization, keeps what that reads and calls. */
public final class SerializationPlugin implements Plugin {
  private static final Set<String> STREAMS =
      Set.of(
          "java/io/ObjectOutputStream",
          "java/io/ObjectInputStream",
          "javax/crypto/SealedObject",
          "java/security/SignedObject");
  private static final Set<String> HOOKS =
      Set.of(
          "writeObject",
          "readObject",
          "readObjectNoData",
          "writeReplace",
          "readResolve",
          "$deserializeLambda$");

  private final Solver solver;
  private final Set<ClassInfo> done = new HashSet<>();
  private @Nullable MethodInfo user;
  private boolean reads;

  SerializationPlugin(Solver solver) {
    this.solver = solver;
  }

  boolean isUsed() {
    return user != null;
  }

  @Override
  public void onReached(MethodInfo method) {
    for (MethodInsnNode call : method.instructions(MethodInsnNode.class)) {
      if (STREAMS.contains(call.owner) && call.name.equals(MethodInfo.CONSTRUCTOR)) {
        user = method;
        reads |= !call.owner.endsWith("OutputStream");
      }
    }
  }

  @Override
  public void onQuiet() {
    if (user == null) {
      return;
    }
    Reason reason = Reason.Kind.SERIALIZATION.by(user);
    for (Item item : List.copyOf(solver.kept.keySet())) {
      if (!(item instanceof ClassInfo type)) {
        continue;
      }
      boolean serializable = type.isSubtypeOf("java/io/Serializable");
      if (serializable && reads && !type.isAbstract()) {
        solver.instantiate(type, reason);
      }
      if (serializable && solver.instantiated.contains(type)) {
        type.lineage().stream()
            .filter(done::add)
            .forEach(part -> keepSerialForm(solver, part, reason));
      }
      type.methods().stream()
          .filter(method -> method.name().equals("$deserializeLambda$"))
          .forEach(method -> solver.reach(method, reason));
    }
  }

  /** Keeps what serialization uses of one class in the lineage of a serializable object. */
  public static void keepSerialForm(Solver solver, ClassInfo part, Reason reason) {
    if (part.isPlatform()) {
      return;
    }
    boolean serializable = part.isSubtypeOf("java/io/Serializable");
    for (MethodInfo method : part.methods()) {
      boolean isRun =
          method.signature().equals("<init>()V")
              && (!serializable || part.isSubtypeOf("java/io/Externalizable"));
      if (isRun || HOOKS.contains(method.name())) {
        solver.reach(method, reason);
      }
    }
    part.fields().stream()
        .filter(
            field ->
                serializable
                    && (!field.isStatic() || field.name().equals("serialPersistentFields")))
        .forEach(field -> solver.access(field, reason));
  }
}
