package dev.genet.internal.tracker.weave;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * What the weaver needs to know beyond a class's own bytes. These answers hold for any class; the
 * build, which sees the whole program, has better ones.
 *
 * <p>This package also runs in the enclave, on the JDK's own copy of ASM, whenever a class is
 * generated. So it uses no lambdas or records.
 */
public class Rules {
  /** How a field's label is kept. */
  public enum Field {
    PLAIN,
    VOLATILE,
    /** It has no label but that of the reference through which it is read. */
    SHARED,
    /** It has not even that. */
    CLEAN,
    /** It saves computing something twice, and may be reset at any time. */
    CACHE
  }

  /** The bits of a label. */
  public final int width;

  public final boolean implicit;

  public Rules(int width, boolean implicit) {
    this.width = width;
    this.implicit = implicit;
  }

  /** Null for a method that is left as it is. */
  public @Nullable Treatment treatmentOf(String owner, MethodNode method) {
    Treatment treatment = new Treatment();
    treatment.followsBranches = implicit;
    // The JVM calls these between a caller and its callee.
    treatment.apart =
        method.name.equals("<clinit>")
            || (method.name.equals("loadClass")
                && method.desc.equals("(Ljava/lang/String;)Ljava/lang/Class;"));
    return treatment;
  }

  public Field kindOf(FieldInsnNode access) {
    return Field.PLAIN;
  }

  /** The label that a field has as a source, or 0. */
  public int sourceOf(FieldInsnNode access) {
    return 0;
  }

  public @Nullable Summary summaryOf(MethodInsnNode call) {
    return call.name.equals("linkToStatic") && call.owner.equals("java/lang/invoke/MethodHandle")
        ? Summary.ofLinker(call.desc)
        : null;
  }

  /** Whether the receiver's class chooses among methods. */
  public boolean dispatches(MethodInsnNode call) {
    return call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
  }

  public static String keyOf(String owner, String name, String descriptor) {
    return (owner.charAt(0) == '[' ? "java/lang/Object" : owner) + "." + name + descriptor;
  }

  /** As in {@code Calls}. With implicit flows, the first place has the label of the branches. */
  final int shiftOf(int argument) {
    return Math.min((implicit ? argument + 1 : argument) * width, Long.SIZE - width);
  }
}
