package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Gives a class's fields their shadows, and weaves its methods. No descriptor changes. */
public final class ClassWeaver {
  /** Ends the name of a shadow. Shadows come after all other fields, and reflection omits them. */
  public static final String SHADOW = "$taint";

  /** The first constant of a woven class. */
  private static final String WOVEN = "dev.genet.woven";

  /** After the magic number, the version, the constants' count, a tag and a length. */
  private static final int FIRST_TEXT = 13;

  private ClassWeaver() {}

  public static boolean isWoven(byte[] bytes) {
    for (int i = 0; i < WOVEN.length(); i++) {
      if (FIRST_TEXT + i >= bytes.length || bytes[FIRST_TEXT + i] != WOVEN.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public static byte[] weave(byte[] bytes, Rules rules) {
    ClassNode type = read(bytes);
    weave(type, rules);
    return write(type);
  }

  public static ClassNode read(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.EXPAND_FRAMES);
    return type;
  }

  /** Returns the variables of each method that computes labels. */
  public static Map<MethodNode, Variables> weave(ClassNode type, Rules rules) {
    Map<MethodNode, Variables> woven = new HashMap<>();
    for (FieldNode field : new ArrayList<>(type.fields)) {
      // The compilers fold the shadow of a constant.
      int kept =
          (field.access & Opcodes.ACC_STATIC) == 0
              ? 0
              : field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_FINAL);
      type.fields.add(
          new FieldNode(
              kept | Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC,
              field.name + SHADOW,
              "B",
              null,
              null));
    }
    for (MethodNode method : type.methods) {
      // HotSpot knows an empty finalizer by its size.
      boolean empty =
          method.instructions.size() == 0
              || (method.name.equals("finalize") && method.maxStack == 0);
      Treatment treatment = empty ? null : rules.treatmentOf(type.name, method);
      if (treatment != null) {
        Variables variables =
            new MethodWeaver(method, rules, treatment)
                .weave(type.name, (type.version & 0xffff) >= Opcodes.V1_6);
        if (!treatment.bare) {
          woven.put(method, variables);
        }
      }
    }
    return woven;
  }

  public static byte[] write(ClassNode type) {
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    out.newUTF8(WOVEN);
    type.accept(out);
    return out.toByteArray();
  }
}
