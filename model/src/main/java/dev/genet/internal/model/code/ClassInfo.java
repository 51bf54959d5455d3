package dev.genet.internal.model.code;

import dev.genet.internal.model.classpath.Container;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A parsed class and its place in the hierarchy. There is one for each name; no stage changes it.
 */
public final class ClassInfo implements Item {
  private final Function<String, @Nullable ClassInfo> classes;
  private final ClassNode node;
  private final @Nullable Container container;
  private final Map<String, MethodInfo> methods = new LinkedHashMap<>();
  private final List<FieldInfo> fields;
  private final Map<String, List<FieldInfo>> fieldsByName = new HashMap<>();

  // Threads that share a platform class may each work these out, with equal results.
  private volatile @Nullable List<ClassInfo> lineage;
  private volatile @Nullable Set<ClassInfo> supertypes;

  /** {@code classes} finds its supertypes by name. */
  ClassInfo(
      Function<String, @Nullable ClassInfo> classes,
      ClassNode node,
      @Nullable Container container) {
    this.classes = classes;
    this.node = node;
    this.container = container;
    for (MethodNode declared : node.methods) {
      MethodInfo method = new MethodInfo(this, declared);
      methods.put(method.signature(), method);
    }
    fields = node.fields.stream().map(field -> new FieldInfo(this, field)).toList();
    for (FieldInfo field : fields) {
      fieldsByName.computeIfAbsent(field.name(), key -> new ArrayList<>(1)).add(field);
    }
  }

  public ClassNode node() {
    return node;
  }

  public String name() {
    return node.name;
  }

  public String packageName() {
    return node.name.substring(0, Math.max(0, node.name.lastIndexOf('/')));
  }

  /** Whether it is the JDK's or Genet's. Such a class has no code here. */
  public boolean isPlatform() {
    return container == null;
  }

  /** Not for a platform class. */
  public Container container() {
    return Objects.requireNonNull(container);
  }

  @Override
  public ClassInfo owner() {
    return this;
  }

  @Override
  public int access() {
    return node.access;
  }

  public boolean isInterface() {
    return has(Opcodes.ACC_INTERFACE);
  }

  public boolean isEnum() {
    return "java/lang/Enum".equals(node.superName) && has(Opcodes.ACC_ENUM);
  }

  /** The enum of a constant that has a class of its own, and otherwise this class. */
  public ClassInfo enumOrSelf() {
    return lineage().stream().filter(ClassInfo::isEnum).findFirst().orElse(this);
  }

  public boolean isThrowable() {
    return isSubtypeOf("java/lang/Throwable");
  }

  public boolean isRecord() {
    return "java/lang/Record".equals(node.superName);
  }

  public Collection<MethodInfo> methods() {
    return Collections.unmodifiableCollection(methods.values());
  }

  public List<FieldInfo> fields() {
    return fields;
  }

  /** {@code signature} is a name and a descriptor. */
  public @Nullable MethodInfo declared(String signature) {
    return methods.get(signature);
  }

  public @Nullable MethodInfo initializer() {
    return declared(MethodInfo.INITIALIZER + "()V");
  }

  /** Its own methods of this name, and then its own fields. */
  public List<Item> membersNamed(String name) {
    return Stream.<Item>concat(
            methods().stream().filter(method -> method.name().equals(name)),
            fields.stream().filter(field -> field.name().equals(name)))
        .toList();
  }

  public List<String> directSupertypeNames() {
    return Stream.concat(Stream.ofNullable(node.superName), node.interfaces.stream()).toList();
  }

  /** This class, then its superclasses, as far as they exist. */
  public List<ClassInfo> lineage() {
    if (lineage == null) {
      List<ClassInfo> all = new ArrayList<>();
      for (ClassInfo type = this; type != null && !all.contains(type); ) {
        all.add(type);
        type = type.node.superName == null ? null : classes.apply(type.node.superName);
      }
      lineage = Collections.unmodifiableList(all);
    }
    return lineage;
  }

  /** Its {@link #lineage}, then all its interfaces. */
  public Set<ClassInfo> supertypes() {
    if (supertypes == null) {
      List<ClassInfo> all = new ArrayList<>(lineage());
      for (int i = 0; i < all.size(); i++) {
        for (String name : all.get(i).node.interfaces) {
          ClassInfo type = classes.apply(name);
          if (type != null && !all.contains(type)) {
            all.add(type);
          }
        }
      }
      supertypes = Collections.unmodifiableSet(new LinkedHashSet<>(all));
    }
    return supertypes;
  }

  public boolean isSubtypeOf(String name) {
    for (ClassInfo type : supertypes()) {
      if (type.node.name.equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** The nearest superclass that is the platform's, or null if one before it is missing. */
  public @Nullable ClassInfo platformSuperclass() {
    return lineage().stream().filter(ClassInfo::isPlatform).findFirst().orElse(null);
  }

  /** Method resolution (JVMS 5.4.3.3). */
  public @Nullable MethodInfo resolveMethod(String signature) {
    for (ClassInfo type : lineage()) {
      MethodInfo method = type.declared(signature);
      if (method != null) {
        return method;
      }
    }
    return mostSpecific(signature).stream()
        .min(Comparator.comparing(MethodInfo::isAbstract))
        .orElse(null);
  }

  /** The methods that a virtual call on an instance of this class may select (JVMS 5.4.6). */
  public List<MethodInfo> select(String signature, boolean packagePrivate) {
    List<MethodInfo> found = new ArrayList<>(1);
    for (ClassInfo type : lineage()) {
      MethodInfo method = type.declared(signature);
      // Which one overrides a package-private method depends on packages, so all are taken.
      if (method != null && method.isVirtual() && (packagePrivate || found.isEmpty())) {
        found.add(method);
      }
    }
    return found.isEmpty() ? mostSpecific(signature) : found;
  }

  /** Field resolution (JVMS 5.4.3.2). */
  public @Nullable FieldInfo resolveField(String name, String descriptor) {
    for (ClassInfo type : lineage()) {
      FieldInfo own = type.declaredField(name, descriptor);
      if (own != null) {
        return own;
      }
      for (String direct : type.node.interfaces) {
        ClassInfo known = classes.apply(direct);
        for (ClassInfo owner : known == null ? Set.<ClassInfo>of() : known.supertypes()) {
          FieldInfo constant = owner.declaredField(name, descriptor);
          if (constant != null) {
            return constant;
          }
        }
      }
    }
    return null;
  }

  private @Nullable FieldInfo declaredField(String name, String descriptor) {
    for (FieldInfo field : fieldsByName.getOrDefault(name, List.of())) {
      if (field.node().desc.equals(descriptor)) {
        return field;
      }
    }
    return null;
  }

  private List<MethodInfo> mostSpecific(String signature) {
    List<MethodInfo> all =
        supertypes().stream()
            .filter(ClassInfo::isInterface)
            .map(type -> type.declared(signature))
            .filter(Objects::nonNull)
            .filter(MethodInfo::isVirtual)
            .toList();
    return all.stream()
        .filter(
            m -> all.stream().noneMatch(o -> o != m && o.owner().supertypes().contains(m.owner())))
        .toList();
  }

  /** The binary name. */
  @Override
  public String toString() {
    return node.name.replace('/', '.');
  }
}
