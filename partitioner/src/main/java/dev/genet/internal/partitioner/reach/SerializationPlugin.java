package dev.genet.internal.partitioner.reach;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
  private final Set<MethodInfo> users = new LinkedHashSet<>();
  private final Set<MethodInfo> readers = new HashSet<>();
  private final SetMultimap<MethodInfo, ClassInfo> classesDone = HashMultimap.create();
  private final SetMultimap<MethodInfo, ClassInfo> formsDone = HashMultimap.create();

  SerializationPlugin(Solver solver) {
    this.solver = solver;
  }

  boolean isUsed() {
    return !users.isEmpty();
  }

  @Override
  public void onReached(MethodInfo method) {
    for (MethodInsnNode call : method.instructions(MethodInsnNode.class)) {
      if (STREAMS.contains(call.owner) && call.name.equals(MethodInfo.CONSTRUCTOR)) {
        users.add(method);
        if (!call.owner.endsWith("OutputStream")) {
          readers.add(method);
        }
      }
    }
  }

  @Override
  public void onQuiet() {
    if (!users.isEmpty()) {
      for (Item item : List.copyOf(solver.kept())) {
        if (item instanceof ClassInfo type) {
          users.forEach(user -> keepFor(user, type));
        }
      }
    }
  }

  private void keepFor(MethodInfo user, ClassInfo type) {
    Reason reason = new Reason(Cause.SERIALIZATION, user);
    boolean serializable = type.isSubtypeOf("java/io/Serializable");
    if (classesDone.put(user, type)) {
      if (serializable && readers.contains(user) && !type.isAbstract()) {
        solver.instantiate(type, reason);
      }
      type.methods().stream()
          .filter(method -> method.name().equals("$deserializeLambda$"))
          .forEach(method -> solver.reach(method, reason));
    }
    if (serializable && solver.instantiated().contains(type)) {
      type.lineage().stream()
          .filter(part -> formsDone.put(user, part))
          .forEach(part -> keepSerialForm(solver, part, reason));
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
