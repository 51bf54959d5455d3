package dev.genet.internal.model.code;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Every class that the application can name, parsed on demand. Names are internal: {@code a/B}. */
public final class Program {
  private static final int NEWEST_VERSION = Opcodes.V17;
  private static final int VERSION_OF_JAVA_0 = 44;

  private final ClassPath classPath;
  private final JdkImage jdk;
  private final Container runtime;
  private final @Nullable ClassesInMemory shredded;
  private final Map<String, Optional<ClassInfo>> parsed = new HashMap<>();

  public Program(ClassPath classPath, JdkImage jdk, Container runtime) {
    this(classPath, jdk, runtime, null);
  }

  private Program(
      ClassPath classPath, JdkImage jdk, Container runtime, @Nullable ClassesInMemory shredded) {
    this.shredded = shredded;
    this.classPath = classPath;
    this.jdk = jdk;
    this.runtime = runtime;
  }

  /**
   * The program as the enclave's JVM will see it: the shredded classes, Genet's runtime and the
   * JDK. Each has its code there, and none counts as the platform's.
   */
  public Program linkedWith(ClassesInMemory shredded) {
    return new Program(classPath, jdk, runtime, shredded);
  }

  public Program withRuntime(Container other) {
    return new Program(classPath, jdk, other, shredded);
  }

  public ClassPath classPath() {
    return classPath;
  }

  public JdkImage jdk() {
    return jdk;
  }

  /** Genet's own runtime: its classes and native files. */
  public Container runtime() {
    return runtime;
  }

  /** The class path's classes, but for those that the JDK hides. */
  public Stream<String> classNames() {
    return classPath.classes().keySet().stream().filter(name -> !jdk.ownsPackageOf(name));
  }

  public @Nullable Container containerOf(String name) {
    List<Container> holders = classPath.classes().get(name);
    return holders == null || jdk.ownsPackageOf(name) ? null : holders.get(0);
  }

  public @Nullable ClassInfo find(String name) {
    return parsed.computeIfAbsent(name, key -> Optional.ofNullable(parse(name))).orElse(null);
  }

  /** For a class that is known to exist. */
  public ClassInfo get(String name) {
    return Objects.requireNonNull(find(name), name);
  }

  /** The field that an instruction resolves to, if it exists. */
  public @Nullable FieldInfo fieldOf(FieldInsnNode access) {
    ClassInfo named = find(access.owner);
    return named == null ? null : named.resolveField(access.name, access.desc);
  }

  /** The method that a call resolves to, if it exists. */
  public @Nullable MethodInfo methodOf(MethodInsnNode call) {
    ClassInfo named = find(call.owner);
    return named == null ? null : named.resolveMethod(call.name + call.desc);
  }

  /** Reads a class without its code and without remembering it. Null if no JVM could load it. */
  public @Nullable ClassNode skim(String name) {
    Container container = containerOf(name);
    byte[] bytes = container == null ? jdk.read(name) : container.read(name + ".class");
    try {
      ClassNode node = bytes == null ? null : read(bytes, ClassReader.SKIP_CODE);
      return node != null && node.name.equals(name) ? node : null;
    } catch (RuntimeException unreadable) {
      return null;
    }
  }

  private @Nullable ClassInfo parse(String name) {
    String file = name + ".class";
    if (shredded != null) {
      Container holder =
          runtime.files().contains(file) && !isOfHost(name)
              ? runtime
              : shredded.byName().containsKey(name) ? shredded : jdk.moduleOf(name);
      return holder == null
          ? null
          : new ClassInfo(this, read(holder.read(file), ClassReader.EXPAND_FRAMES), holder);
    }
    Container container = containerOf(name);
    if (container == null) {
      byte[] bytes = runtime.files().contains(file) ? runtime.read(file) : jdk.read(name);
      return bytes == null ? null : new ClassInfo(this, read(bytes, ClassReader.SKIP_CODE), null);
    }
    byte[] bytes = container.read(file);
    String place = container.path() + ": " + name.replace('/', '.');
    ClassNode node;
    try {
      ByteBuffer header = ByteBuffer.wrap(bytes);
      if (header.getInt(0) != 0xCAFEBABE) {
        throw new IllegalArgumentException("no magic number");
      }
      checkVersion(place, header.getChar(6), header.getChar(4));
      node = read(bytes, 0);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
      throw new BadInputException(place, "is a damaged class file. Compile or download it again.");
    }
    // A file in the wrong folder does not define the class that its path suggests.
    return node.name.equals(name) ? new ClassInfo(this, node, container) : null;
  }

  private static boolean isOfHost(String runtimeClass) {
    return runtimeClass.startsWith("dev/genet/internal/host/")
        || runtimeClass.equals("dev/genet/Enclave");
  }

  private static void checkVersion(String place, int major, int minor) {
    boolean preview = minor == 0xffff;
    if (major > NEWEST_VERSION || preview) {
      throw new BadInputException(
          place,
          "is compiled for Java %s%s, and the enclave runs Java 17. Compile it with --release 17."
              .formatted(major - VERSION_OF_JAVA_0, preview ? " with preview features" : ""));
    }
  }

  private static ClassNode read(byte[] bytes, int flags) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, flags);
    return node;
  }
}
