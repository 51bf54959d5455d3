package dev.genet.internal.taint;

import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.tracker.Tracker;
import dev.genet.internal.tracker.weave.ClassWeaver;
import dev.genet.internal.wire.Secrecy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.jar.Manifest;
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

  /** For the weaver that runs in the enclave, on a JDK without a copy of its own. */
  private static final String OWN_ASM = PACKAGE + "asm/";

  private final JdkTarget target;
  private final Container runtime;
  private final NavigableSet<String> files;

  /** The tracker's own files as they were compiled, by their paths in the enclave. */
  private final Map<String, byte[]> compiled;

  private final Map<String, Object> settings;

  TrackerCode(JdkTarget target, Container runtime) {
    this.target = target;
    this.runtime = runtime;
    compiled = new HashMap<>();
    settings = Map.of();
    try (Container own = ClassPath.openHolderOf(Tracker.class)) {
      for (String file : own.files().subSet(PACKAGE, PACKAGE + Character.MAX_VALUE)) {
        if (!file.endsWith("/package-info.class")) {
          compiled.put(file.replace(SEAM, SECRECY), own.read(file));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (target.asmPackage().isEmpty()) {
      addAsm(ClassReader.class);
      addAsm(ClassNode.class);
    }
    files = new TreeSet<>(runtime.files());
    compiled.keySet().stream().filter(file -> !file.startsWith(STUBS)).forEach(files::add);
  }

  private TrackerCode(TrackerCode plain, Map<String, Object> settings) {
    target = plain.target;
    runtime = plain.runtime;
    files = plain.files;
    compiled = plain.compiled;
    this.settings = settings;
  }

  private void addAsm(Class<?> ofPackage) {
    String folder = ofPackage.getPackageName().replace('.', '/') + "/";
    try (Container asm = ClassPath.openHolderOf(ofPackage)) {
      asm.files().stream()
          .filter(file -> file.matches(folder + "[^/-]+\\.class"))
          .forEach(file -> compiled.put(file.replace(ASM, OWN_ASM), asm.read(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the class is part of the tracker, and so is not woven. */
  public static boolean owns(String name) {
    return name.startsWith(PACKAGE) || name.startsWith(SECRECY);
  }

  /** The fields that the tracker needs in a class of the JDK. */
  List<FieldNode> fieldsFor(String name) {
    return STUBBED.entrySet().stream()
        .filter(stub -> stub.getValue().equals(name))
        .flatMap(stub -> declarationOf(stub.getKey()).fields.stream())
        .toList();
  }

  /** A class of the tracker, without its code. */
  ClassNode declarationOf(String name) {
    return link(Objects.requireNonNull(compiled.get(name + ".class")), ClassReader.SKIP_CODE);
  }

  /** The same, but with the fields of {@code Settings} as constants. */
  TrackerCode configured(Map<String, Object> constants) {
    return new TrackerCode(this, Map.copyOf(constants));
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
    byte[] own = compiled.get(file);
    if (own == null) {
      return runtime.read(file);
    }
    ClassNode type = link(own, 0);
    if (type.name.equals(PACKAGE + "Settings") && !settings.isEmpty()) {
      type.methods.removeIf(method -> method.name.equals("<clinit>"));
      for (FieldNode field : type.fields) {
        field.access |= Opcodes.ACC_FINAL;
        field.value = settings.get(field.name);
      }
    }
    ClassWriter out = new ClassWriter(0);
    type.accept(out);
    return out.toByteArray();
  }

  @Override
  public Manifest manifest() {
    return runtime.manifest();
  }

  private ClassNode link(byte[] classFile, int flags) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(new ClassRemapper(type, new Linker()), flags);
    return type;
  }

  private final class Linker extends Remapper {
    Linker() {
      super(Opcodes.ASM9);
    }

    @Override
    public String map(String name) {
      if (name.startsWith(STUBS)) {
        return STUBBED.getOrDefault(name, name.replace(STUBS, target.annotationPackage()));
      }
      return name.startsWith(ASM)
          ? name.replace(ASM, target.asmPackage().isEmpty() ? OWN_ASM : target.asmPackage())
          : name.replace(SEAM, SECRECY);
    }

    /** Named like shadows, so that reflection omits them too. */
    @Override
    public String mapFieldName(String owner, String name, String descriptor) {
      return STUBBED.containsKey(owner) ? name + ClassWeaver.SHADOW : name;
    }
  }
}
