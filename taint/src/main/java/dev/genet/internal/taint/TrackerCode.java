package dev.genet.internal.taint;

import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.tracker.Tracker;
import dev.genet.internal.tracker.weave.ClassWeaver;
import dev.genet.internal.wire.Secrecy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.Manifest;
import org.apache.commons.io.FilenameUtils;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Genet's runtime together with the tracker, whose classes are linked to the JDK's internals. */
public final class TrackerCode implements Container {
  public static final String PACKAGE = Tracker.class.getPackageName().replace('.', '/') + "/";

  private static final String STUBS = PACKAGE + "jdk/";
  private static final String SEAM = PACKAGE + "seam/Secrecy";
  private static final String SECRECY = Type.getInternalName(Secrecy.class);
  private static final String ASM = "org/objectweb/asm/";

  private static final Map<String, String> STUBBED =
      Map.of(
          STUBS + "JdkThread", "java/lang/Thread",
          STUBS + "JdkClass", "java/lang/Class",
          STUBS + "JdkUnsafe", "jdk/internal/misc/Unsafe");

  private final Container runtime;
  private final SortedMap<String, byte[]> linked = new TreeMap<>();
  private final SortedSet<String> files;
  private final Map<String, List<FieldNode>> injected = new HashMap<>();

  public TrackerCode(Container runtime) throws IOException {
    this.runtime = runtime;
    try (Container own = ClassPath.openHolderOf(Tracker.class)) {
      for (String file : own.files().subSet(PACKAGE, PACKAGE + Character.MAX_VALUE)) {
        ClassNode type = new ClassNode();
        new ClassReader(own.read(file)).accept(new ClassRemapper(type, new Linker()), 0);
        if (STUBBED.containsKey(FilenameUtils.removeExtension(file))) {
          injected.put(type.name, type.fields);
        } else if (!file.startsWith(STUBS)) {
          linked.put(type.name + ".class", bytesOf(type));
        }
      }
    }
    files = new TreeSet<>(runtime.files());
    files.addAll(linked.keySet());
  }

  /** Whether the class is part of the tracker, and so is not woven. */
  public static boolean owns(String name) {
    return name.startsWith(PACKAGE) || name.startsWith(SECRECY);
  }

  /** The fields that the tracker needs in a class of the JDK. */
  List<FieldNode> fieldsFor(String name) {
    return injected.getOrDefault(name, List.of());
  }

  /** Turns the fields of {@code Settings} into constants. */
  void configure(Map<String, Object> settings) {
    String file = PACKAGE + "Settings.class";
    ClassNode type = ClassWeaver.read(read(file));
    type.methods.removeIf(method -> method.name.equals("<clinit>"));
    for (FieldNode field : type.fields) {
      field.access |= Opcodes.ACC_FINAL;
      field.value = settings.get(field.name);
    }
    linked.put(file, bytesOf(type));
  }

  @Override
  public Path path() {
    return runtime.path();
  }

  @Override
  public String label() {
    return runtime.label();
  }

  @Override
  public SortedSet<String> files() {
    return files;
  }

  @Override
  public byte[] read(String file) {
    byte[] own = linked.get(file);
    return own != null ? own : runtime.read(file);
  }

  @Override
  public Manifest manifest() {
    return runtime.manifest();
  }

  private static byte[] bytesOf(ClassNode type) {
    ClassWriter out = new ClassWriter(0);
    type.accept(out);
    return out.toByteArray();
  }

  private static final class Linker extends Remapper {
    Linker() {
      super(Opcodes.ASM9);
    }

    @Override
    public String map(String name) {
      if (name.startsWith(STUBS)) {
        return STUBBED.getOrDefault(name, name.replace(STUBS, "jdk/internal/vm/annotation/"));
      }
      return name.startsWith(ASM) ? "jdk/internal/" + name : name.replace(SEAM, SECRECY);
    }

    /** Named like shadows, so that reflection omits them too. */
    @Override
    public String mapFieldName(String owner, String name, String descriptor) {
      return STUBBED.containsKey(owner) ? name + ClassWeaver.SHADOW : name;
    }
  }
}
