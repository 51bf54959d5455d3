package dev.genet.internal.partitioner.trace;

import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.partitioner.trace.Lookup.Kind;
import java.lang.instrument.ClassFileTransformer;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes the JDK's methods that look things up tell the {@link Recorder}. */
public final class Hooks implements ClassFileTransformer {
  private static final int NONE = ReflectionApi.NONE;

  /** {@code subject} and {@code name} are the variables that hold them. A receiver is in 0. */
  private record Hook(Kind kind, int subject, int name) {}

  /** By class and method. Reflection has a table of its own. */
  private static final Map<String, Hook> OF_NAMED_PARTS =
      Map.of(
          "java/security/Provider.getService", new Hook(Kind.ALGORITHM, 2, 1),
          "java/nio/charset/Charset.forName", new Hook(Kind.CHARSET, 0, NONE),
          "java/nio/charset/Charset.isSupported", new Hook(Kind.CHARSET, 0, NONE),
          "sun/util/locale/provider/LocaleProviderAdapter.getAdapter",
              new Hook(Kind.LOCALE, 1, NONE),
          "sun/util/locale/provider/LocaleServiceProviderPool.getLocalizedObject",
              new Hook(Kind.LOCALE, 2, NONE));

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      String owner,
      @Nullable Class<?> loaded,
      ProtectionDomain domain,
      byte[] bytes) {
    if (loader != null) {
      return loader == Hooks.class.getClassLoader()
              || loader == ClassLoader.getPlatformClassLoader()
          ? null
          : withLoadsReported(bytes);
    } else if (loaded == null) {
      return null;
    }
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    for (MethodNode method : node.methods) {
      Hook hook = hookOf(owner, method);
      if (hook != null && (method.access & Opcodes.ACC_PUBLIC) != 0) {
        method.instructions.insert(callOf(hook));
      }
    }
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(out);
    return out.toByteArray();
  }

  /**
   * The JVM calls {@code loadClass} too, whenever it links a class, so the hook is at the program's
   * own calls.
   */
  private static byte @Nullable [] withLoadsReported(byte[] bytes) {
    if (!new String(bytes, StandardCharsets.ISO_8859_1).contains("loadClass")) {
      return null;
    }
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    for (MethodNode method :
        node.superName.endsWith("ClassLoader") ? List.<MethodNode>of() : node.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call
            && call.name.equals("loadClass")
            && call.desc.equals("(Ljava/lang/String;)Ljava/lang/Class;")) {
          InsnList code = new InsnList();
          code.add(new InsnNode(Opcodes.DUP));
          code.add(new LdcInsnNode(Kind.CLASS.name()));
          code.add(new InsnNode(Opcodes.SWAP));
          code.add(new InsnNode(Opcodes.ACONST_NULL));
          code.add(callOfRecorder());
          method.instructions.insertBefore(call, code);
        }
      }
    }
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(out);
    return out.toByteArray();
  }

  private static @Nullable Hook hookOf(String owner, MethodNode method) {
    ReflectionApi api = ReflectionApi.of(owner, method.name, method.desc);
    if (api == null || !api.has(ReflectionApi.Trait.TRACED)) {
      return OF_NAMED_PARTS.get(owner + '.' + method.name);
    }
    int holder = api.holder();
    return switch (api.kind()) {
      case CLASS -> new Hook(Kind.CLASS, api.name(), NONE);
      case RESOURCE -> new Hook(Kind.RESOURCE, api.name(), NONE);
      case CONSTRUCTOR -> new Hook(Kind.CONSTRUCTOR, holder, api.name());
      case DEFAULT_INSTANCE, CONSTRUCTION, CONSTRUCTOR_HANDLE ->
          new Hook(Kind.CONSTRUCTOR, holder, NONE);
      case METHOD -> new Hook(Kind.METHOD_DECLARATION, holder, api.name());
      case METHOD_HANDLE, INVOCATION -> new Hook(Kind.METHOD, holder, api.name());
      case FIELD, FIELD_HANDLE -> new Hook(Kind.FIELD, holder, api.name());
      case CONSTRUCTORS -> new Hook(Kind.ALL_CONSTRUCTORS, holder, NONE);
      case DECLARED_METHODS -> new Hook(Kind.ALL_METHODS, holder, NONE);
      case DECLARED_FIELDS -> new Hook(Kind.ALL_FIELDS, holder, NONE);
      case PUBLIC_METHODS -> new Hook(Kind.ALL_PUBLIC_METHODS, holder, NONE);
      case PUBLIC_FIELDS -> new Hook(Kind.ALL_PUBLIC_FIELDS, holder, NONE);
      case NESTED_CLASSES -> new Hook(Kind.ALL_CLASSES, holder, NONE);
      default -> throw new IllegalStateException("No way to trace " + api);
    };
  }

  private static InsnList callOf(Hook hook) {
    InsnList code = new InsnList();
    code.add(new LdcInsnNode(hook.kind().name()));
    code.add(new VarInsnNode(Opcodes.ALOAD, hook.subject()));
    code.add(
        hook.name() == NONE
            ? new InsnNode(Opcodes.ACONST_NULL)
            : new VarInsnNode(Opcodes.ALOAD, hook.name()));
    code.add(callOfRecorder());
    return code;
  }

  private static MethodInsnNode callOfRecorder() {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC,
        Type.getInternalName(Recorder.class),
        "record",
        "(Ljava/lang/String;Ljava/lang/Object;Ljava/lang/Object;)V");
  }
}
