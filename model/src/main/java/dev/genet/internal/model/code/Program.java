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
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Every class that the application can name, parsed on demand. Names are internal: {@code a/B}. One
 * thread at a time may use it.
 */
public final class Program {

  private static final int VERSION_OF_JAVA_0 = 44;
  private static final int NEWEST_READABLE = Opcodes.V27;

  private final ClassPath classPath;
  private final PlatformClasses platform;
  private final JdkImage jdk;
  private final Container runtime;
  private final Map<String, byte[]> rewritten;
  private final @Nullable EnclaveClasses inEnclave;
  private final Map<String, Optional<ClassInfo>> parsed = new HashMap<>();

  public Program(ClassPath classPath, JdkImage jdk, Container runtime) {
    this(classPath, new PlatformClasses(jdk, runtime));
  }

  public Program(ClassPath classPath, PlatformClasses platform) {
    this(classPath, platform, Map.of(), null);
  }

  private Program(
      ClassPath classPath,
      PlatformClasses platform,
      Map<String, byte[]> rewritten,
      @Nullable EnclaveClasses inEnclave) {
    this.classPath = classPath;
    this.platform = platform;
    this.rewritten = rewritten;
    this.inEnclave = inEnclave;
    jdk = platform.jdk();
    runtime = platform.runtime();
  }

  /**
   * The program as the enclave's JVM will see it: the shredded classes, Genet's runtime and the
   * JDK. Each has its code there, none counts as the platform's, and the class path is empty.
   */
  public static Program ofEnclave(JdkImage jdk, Container runtime, ClassesInMemory shredded) {
    return of(new EnclaveClasses(jdk, runtime, shredded, null));
  }

  /** As {@link #ofEnclave}, but only the shredded classes have their code. */
  public static Program ofEnclaveDeclarations(
      PlatformClasses platform, Container runtime, ClassesInMemory shredded) {
    return of(new EnclaveClasses(platform.jdk(), runtime, shredded, platform));
  }

  private static Program of(EnclaveClasses classes) {
    PlatformClasses platform = new PlatformClasses(classes.jdk(), classes.runtime());
    return new Program(ClassPath.of(List.of()), platform, Map.of(), classes);
  }

  /** Another program, in which the classes of these containers win over the class path's. */
  public Program withIntegrations(List<Container> code) {
    return new Program(classPath.withIntegrations(code), platform, rewritten, inEnclave);
  }

  /** Another program, in which these classes have other bytes, and stay in their containers. */
  public Program withRewritten(Map<String, byte[]> classes) {
    Map<String, byte[]> all = new HashMap<>(rewritten);
    all.putAll(classes);
    return new Program(classPath, platform, all, inEnclave);
  }

  public PlatformClasses platform() {
    return platform;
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

  /** The class file of a class of the class path, as it is lowered. */
  public byte[] bytesOf(String name) {
    byte[] lowered = rewritten.get(name);
    return lowered != null
        ? lowered
        : Objects.requireNonNull(containerOf(name), name).read(name + ".class");
  }

  public @Nullable ClassInfo find(String name) {
    Optional<ClassInfo> found = parsed.get(name);
    if (found == null) {
      found = Optional.ofNullable(parse(name));
      parsed.put(name, found);
    }
    return found.orElse(null);
  }

  /** For a class that is known to exist. */
  public ClassInfo get(String name) {
    return Objects.requireNonNull(find(name), name);
  }

  /** Null for a primitive, an array and a class that is missing. */
  public @Nullable ClassInfo classOf(Type type) {
    return type.getSort() == Type.OBJECT ? find(type.getInternalName()) : null;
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

  /** The reflective method that a call runs, or a method reference will, also by a subclass. */
  public @Nullable ReflectionApi reflectionAt(AbstractInsnNode instruction) {
    Handle target = Site.targetOf(instruction);
    if (target == null) {
      return null;
    }
    for (ReflectionApi api : ReflectionApi.named(target.getName())) {
      ClassInfo named = find(target.getOwner());
      if (named != null
          && named.isSubtypeOf(api.owner())
          && target.getDesc().startsWith(api.parameters())
          && (target.getName().equals(MethodInfo.CONSTRUCTOR)
              ? named.name().equals(api.owner())
              : get(api.owner()).resolveMethod(target.getName() + target.getDesc()) != null)) {
        return api;
      }
    }
    return null;
  }

  /** Reads a class without its code and without remembering it. Null if no JVM could load it. */
  public @Nullable ClassNode skim(String name) {
    Container container = containerOf(name);
    byte[] bytes = container == null ? jdk.read(name) : bytesOf(name);
    return bytes == null ? null : skim(name, bytes);
  }

  static @Nullable ClassNode skim(String name, byte[] bytes) {
    try {
      ClassNode node = read(bytes, ClassReader.SKIP_CODE);
      return node.name.equals(name) ? node : null;
    } catch (RuntimeException unreadable) {
      return null;
    }
  }

  private @Nullable ClassInfo parse(String name) {
    if (inEnclave != null) {
      return inEnclave.parse(name, this);
    }
    Container container = containerOf(name);
    if (container == null) {
      return platform.find(name);
    }
    byte[] bytes = bytesOf(name);
    String place = container.path() + ": " + name.replace('/', '.');
    ClassNode node;
    try {
      ByteBuffer header = ByteBuffer.wrap(bytes);
      if (header.getInt(0) != 0xCAFEBABE) {
        throw new IllegalArgumentException("no magic number");
      }
      if (header.getChar(6) > NEWEST_READABLE) {
        throw new BadInputException(
            place,
            "is compiled for Java %d, and this release of Genet reads up to %d. Compile it with --release %<d. [GEN404]"
                .formatted(releaseOf(header.getChar(6)), releaseOf(NEWEST_READABLE)));
      }
      node = read(bytes, 0);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
      throw new BadInputException(
          place, "is a damaged class file. Compile or download it again. [GEN402]");
    }
    // A file in the wrong folder does not define the class that its path suggests.
    return node.name.equals(name) ? new ClassInfo(this::find, node, container) : null;
  }

  /** The Java that a major version of class files belongs to. */
  public static int releaseOf(int major) {
    return major - VERSION_OF_JAVA_0;
  }

  static ClassNode read(byte[] bytes, int flags) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, flags);
    return node;
  }
}
