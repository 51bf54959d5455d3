package dev.genet.internal.partitioner.trace;

import dev.genet.internal.partitioner.trace.Lookup.Kind;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes the JDK's methods that look things up tell the {@link Recorder}. */
public final class Hooks implements ClassFileTransformer {
  private static final int NONE = -1;

  /** {@code subject} and {@code name} are the variables that hold them. A receiver is in 0. */
  private record Hook(Pattern methods, Kind kind, int subject, int name) {
    Hook(String methods, Kind kind, int subject, int name) {
      this(Pattern.compile("(java/lang/)?(" + methods + ").*"), kind, subject, name);
    }
  }

  private static final List<Hook> HOOKS =
      List.of(
          new Hook("java/security/Provider\\.getService\\(", Kind.ALGORITHM, 2, 1),
          new Hook("java/nio/charset/Charset\\.(forName|isSupported)\\(", Kind.CHARSET, 0, NONE),
          new Hook(
              "sun/util/locale/provider/LocaleProviderAdapter\\.getAdapter\\(",
              Kind.LOCALE,
              1,
              NONE),
          new Hook(
              "sun/util/locale/provider/LocaleServiceProviderPool\\.getLocalizedObject\\(",
              Kind.LOCALE,
              2,
              NONE),
          new Hook("Class\\.forName\\(Ljava/lang/String;", Kind.CLASS, 0, NONE),
          new Hook("Class\\.forName\\(Ljava/lang/Module;", Kind.CLASS, 1, NONE),
          new Hook(
              "Class\\.newInstance\\(|reflect/Constructor\\.newInstance\\(",
              Kind.CONSTRUCTOR,
              0,
              NONE),
          new Hook("Class\\.get(Declared)?Constructor\\(", Kind.CONSTRUCTOR, 0, 1),
          new Hook("Class\\.get(Declared)?Method\\(", Kind.METHOD, 0, 1),
          new Hook("Class\\.get(Declared)?Field\\(", Kind.FIELD, 0, 1),
          new Hook("reflect/Method\\.invoke\\(", Kind.METHOD, 0, NONE),
          new Hook("Class\\.getDeclaredMethods\\(", Kind.ALL_METHODS, 0, NONE),
          new Hook("Class\\.getDeclaredFields\\(", Kind.ALL_FIELDS, 0, NONE),
          new Hook("Class\\.get(Declared)?Constructors\\(", Kind.ALL_CONSTRUCTORS, 0, NONE),
          new Hook("Class\\.getMethods\\(", Kind.ALL_PUBLIC_METHODS, 0, NONE),
          new Hook("Class\\.getFields\\(", Kind.ALL_PUBLIC_FIELDS, 0, NONE),
          new Hook("Class\\.get(Declared)?Classes\\(", Kind.ALL_CLASSES, 0, NONE),
          new Hook("ClassLoader\\.getResources?\\(", Kind.RESOURCE, 1, NONE),
          new Hook("invoke/MethodHandles\\$Lookup\\.findConstructor\\(", Kind.CONSTRUCTOR, 1, NONE),
          new Hook(
              "invoke/MethodHandles\\$Lookup\\.find(Virtual|Static|Special)\\(", Kind.METHOD, 1, 2),
          new Hook(
              "invoke/MethodHandles\\$Lookup\\.find(Static)?(Getter|Setter|VarHandle)\\(",
              Kind.FIELD,
              1,
              2));

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      String owner,
      @Nullable Class<?> loaded,
      ProtectionDomain domain,
      byte[] bytes) {
    if (loaded == null || loader != null) {
      return null;
    }
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    for (MethodNode method : node.methods) {
      for (Hook hook : HOOKS) {
        if ((method.access & Opcodes.ACC_PUBLIC) != 0
            && hook.methods().matcher(owner + "." + method.name + method.desc).matches()) {
          method.instructions.insert(callOf(hook));
        }
      }
    }
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(out);
    return out.toByteArray();
  }

  private static InsnList callOf(Hook hook) {
    InsnList code = new InsnList();
    code.add(new LdcInsnNode(hook.kind().name()));
    code.add(new VarInsnNode(Opcodes.ALOAD, hook.subject()));
    code.add(
        hook.name() == NONE
            ? new InsnNode(Opcodes.ACONST_NULL)
            : new VarInsnNode(Opcodes.ALOAD, hook.name()));
    code.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC,
            Type.getInternalName(Recorder.class),
            "record",
            "(Ljava/lang/String;Ljava/lang/Object;Ljava/lang/Object;)V"));
    return code;
  }
}
