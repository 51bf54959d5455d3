package dev.genet.internal.typecheck.copy;

import com.google.common.collect.Collections2;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds the {@link SharedConstant}s. Whether one is immutable all the way down shows at run time.
 */
public final class SharedConstants {
  /** They cross as themselves anyway, or are never immutable. */
  private static final Pattern NO_CANDIDATES =
      Pattern.compile(
          "java/lang/(String.*|Class|Boolean|Byte|Character|Short|Integer|Long|Float|Double)"
              + "|java/util/concurrent/atomic/.*|java/nio/charset/Charset");

  private final Program program;
  private final Configuration configuration;
  private final ClassTraits traits;
  private final Set<ClassInfo> crossing;
  private final Map<ClassInfo, List<ClassInfo>> crossingBySupertype = new HashMap<>();
  private final Set<ClassInfo> aboveJdkValues = new HashSet<>();
  private final Map<MethodInfo, Multimap<String, FieldInsnNode>> storesByName = new HashMap<>();
  private final Map<ClassInfo, Boolean> quiet = new HashMap<>();

  public SharedConstants(
      Program program, Configuration configuration, ClassTraits traits, Set<ClassInfo> crossing) {
    this.program = program;
    this.configuration = configuration;
    this.traits = traits;
    this.crossing = crossing;
    for (ClassInfo type : crossing) {
      type.supertypes()
          .forEach(
              parent ->
                  crossingBySupertype.computeIfAbsent(parent, key -> new ArrayList<>()).add(type));
    }
    JdkCodecs.all()
        .forEach(
            value ->
                aboveJdkValues.addAll(program.get(Type.getInternalName(value.type)).supertypes()));
  }

  /** Takes the methods that can run on each side. The result is in a fixed order. */
  public List<SharedConstant> find(Set<MethodInfo> onHost, Set<MethodInfo> inEnclave) {
    Set<FieldInfo> readByHost = accessed(onHost, Opcodes.GETSTATIC);
    List<SharedConstant> found = new ArrayList<>();
    Set<FieldInfo> inside = accessed(inEnclave, Opcodes.GETSTATIC);
    inside.addAll(accessed(inEnclave, Opcodes.PUTSTATIC));
    for (FieldInfo field : inside) {
      if (field.has(Opcodes.ACC_FINAL)
          && field.type().getSort() >= Type.ARRAY
          && !configuration.isEntryOrSubclass(field.owner())) {
        SharedConstant constant = describe(field, readByHost.contains(field));
        if (mayCross(constant) && hostMayInitialize(constant, onHost)) {
          found.add(
              new SharedConstant(
                  field,
                  constant.type(),
                  constant.exact(),
                  constant.readByHost(),
                  isExposed(field, constant.type())));
        }
      }
    }
    found.sort(Comparator.comparing(constant -> constant.field().toString()));
    return found;
  }

  /** A class's initializer reading its own fields says nothing of who uses them. */
  private Set<FieldInfo> accessed(Set<MethodInfo> methods, int opcode) {
    Set<FieldInfo> fields = new LinkedHashSet<>();
    for (MethodInfo method : methods) {
      for (FieldInsnNode access : method.fieldAccesses()) {
        FieldInfo field = access.getOpcode() == opcode ? program.fieldOf(access) : null;
        if (field != null
            && (opcode == Opcodes.PUTSTATIC || method != field.owner().initializer())) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  /** Whether it is exposed takes longer to find out, and matters only if it is shared. */
  private SharedConstant describe(FieldInfo field, boolean readByHost) {
    List<Site> values = initialValuesOf(field);
    AbstractInsnNode only = values.size() == 1 ? values.get(0).instruction() : null;
    Type type = field.type();
    boolean exact;
    if (only instanceof TypeInsnNode made && only.getOpcode() == Opcodes.NEW) {
      type = Type.getObjectType(made.desc);
      exact = true;
    } else if (only != null
        && (only.getOpcode() == Opcodes.ANEWARRAY || only.getOpcode() == Opcodes.NEWARRAY)) {
      exact =
          values.get(0).operand(0).stream()
              .allMatch(length -> length.getOpcode() == Opcodes.ICONST_0);
    } else {
      ClassInfo declared = program.classOf(type);
      exact =
          declared != null
              && !declared.isPlatform()
              && List.of(declared).equals(crossingBySupertype.get(declared));
    }
    return new SharedConstant(field, type, exact, readByHost, false);
  }

  private List<Site> initialValuesOf(FieldInfo field) {
    MethodInfo initializer = field.owner().isPlatform() ? null : field.owner().initializer();
    ClassInfo declared = program.classOf(field.type());
    if (initializer == null || (declared != null && declared.isEnum())) {
      return List.of();
    }
    return storesByName
        .computeIfAbsent(initializer, SharedConstants::staticStoresOf)
        .get(field.name())
        .stream()
        .flatMap(store -> initializer.origins().of(store, 0).stream())
        .map(value -> new Site(initializer, value))
        .toList();
  }

  private static Multimap<String, FieldInsnNode> staticStoresOf(MethodInfo method) {
    return Multimaps.index(
        Collections2.filter(
            method.fieldAccesses(), access -> access.getOpcode() == Opcodes.PUTSTATIC),
        store -> store.name);
  }

  /** A class's constants of itself are there for its package too. */
  private boolean isExposed(FieldInfo field, Type type) {
    Predicate<Item> open =
        item -> isOwn(field, type) ? !item.has(Opcodes.ACC_PRIVATE) : item.has(Opcodes.ACC_PUBLIC);
    return open.test(field)
        || field.owner().methods().stream()
            .filter(
                method ->
                    open.test(method)
                        && method.fieldAccesses().stream()
                            .anyMatch(read -> read.name.equals(field.name())))
            .flatMap(MethodInfo::returnedValues)
            .anyMatch(
                value -> value instanceof FieldInsnNode read && program.fieldOf(read) == field);
  }

  private boolean mayCross(SharedConstant constant) {
    ClassInfo holder = constant.field().owner();
    boolean near =
        holder.isPlatform()
            ? constant.field().has(Opcodes.ACC_PUBLIC)
            : configuration.isApplication(holder) || crossingBySupertype.containsKey(holder);
    ClassInfo type = program.classOf(constant.type());
    if (type == null) {
      // An empty array, which a library may tell by its identity.
      return constant.exact() && constant.type().getSort() == Type.ARRAY;
    } else if (!type.isPlatform()) {
      return constant.exact()
          ? crossing.contains(type) && traits.mayBeConstant(type)
          : crossingBySupertype.getOrDefault(type, List.of()).stream()
              .anyMatch(traits::mayBeConstant);
    }
    boolean mutable = constant.exact() && ClassTraits.isContainer(type);
    return (near || (constant.exact() && type.node().superName == null))
        && !mutable
        && !NO_CANDIDATES.matcher(type.name()).matches()
        && (aboveJdkValues.contains(type) || crossingBySupertype.containsKey(type));
  }

  /**
   * The host must not run an initializer that only the enclave was to run, unless that is harmless.
   */
  private boolean hostMayInitialize(SharedConstant constant, Set<MethodInfo> onHost) {
    ClassInfo holder = constant.field().owner();
    MethodInfo initializer = holder.initializer();
    return holder.isPlatform()
        || initializer == null
        || onHost.contains(initializer)
        || isOwn(constant.field(), constant.type())
        || quiet.computeIfAbsent(holder, key -> SideEffects.areAbsent(program, initializer));
  }

  private boolean isOwn(FieldInfo field, Type type) {
    ClassInfo known = program.classOf(type);
    return known != null && known.lineage().contains(field.owner());
  }
}
