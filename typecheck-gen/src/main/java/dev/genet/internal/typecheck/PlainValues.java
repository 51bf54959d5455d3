package dev.genet.internal.typecheck;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Sets;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Which of a large host's classes can stand behind a type of the JDK, such as {@code Object}. If
 * all could, one such parameter would bring a whole framework into the enclave.
 */
public final class PlainValues {
  /** As many as the points-to analysis covers. */
  private static final int METHODS_OF_A_SMALL_HOST = 8_000;

  private static final int MOST_CLASSES_OF_LIBRARIES = 50;
  private static final List<String> VALUE_TYPES =
      List.of(
          "java/util/Collection",
          "java/util/Map",
          "java/util/Map$Entry",
          "java/lang/Number",
          "java/lang/CharSequence");

  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final Multimap<ClassInfo, ClassInfo> subtypes = ArrayListMultimap.create();
  private final Set<ClassInfo> namedByApplication = new HashSet<>();
  private final Set<Container> calledByApplication = Sets.newIdentityHashSet();
  private final Map<ClassInfo, Boolean> known = new HashMap<>();
  private boolean isLarge;

  /** For a small host, or for the enclave's side. */
  PlainValues(Program program, Configuration configuration, Crossability crossability) {
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
  }

  /** {@code made} are the classes that the host is seen to make. */
  public static PlainValues among(
      Collection<ClassInfo> made,
      Set<MethodInfo> onHost,
      Program program,
      Configuration configuration,
      Crossability crossability) {
    PlainValues values = new PlainValues(program, configuration, crossability);
    if (isLarge(onHost)) {
      values.isLarge = true;
      made.forEach(type -> type.supertypes().forEach(parent -> values.subtypes.put(parent, type)));
      onHost.stream()
          .filter(method -> configuration.isApplication(method.owner()))
          .flatMap(method -> method.calls().stream())
          .forEach(values::note);
    }
    return values;
  }

  public static boolean isLarge(Set<MethodInfo> onHost) {
    return onHost.size() > METHODS_OF_A_SMALL_HOST;
  }

  /** Whether a class counts where only a type of the JDK is declared. */
  boolean include(ClassInfo type) {
    return !isLarge
        || type.isPlatform()
        || known.computeIfAbsent(
            type,
            key ->
                type.isThrowable()
                    ? namedByApplication.contains(type)
                    : concernsTheApplication(type) && holdsLittle(type));
  }

  /** A thrown exception leaves its transient fields behind, which often hold a whole parser. */
  boolean follow(FieldInfo field) {
    return !field.isStatic()
        && !(isLarge && field.has(Opcodes.ACC_TRANSIENT) && field.owner().isThrowable());
  }

  private void note(MethodInsnNode call) {
    for (Type named : List.of(Type.getObjectType(call.owner), Type.getReturnType(call.desc))) {
      ClassInfo type = program.classOf(named);
      if (type != null && !type.isPlatform()) {
        namedByApplication.add(type);
        calledByApplication.add(type.container());
      }
    }
  }

  private boolean concernsTheApplication(ClassInfo type) {
    return configuration.isApplication(type)
        || type.supertypes().stream().anyMatch(namedByApplication::contains)
        || (calledByApplication.contains(type.container())
            && VALUE_TYPES.stream().anyMatch(type::isSubtypeOf));
  }

  /** A service leads to many classes of libraries, or to a resource that cannot cross. */
  private boolean holdsLittle(ClassInfo root) {
    List<ClassInfo> held = new ArrayList<>(List.of(root));
    Set<ClassInfo> seen = new HashSet<>(held);
    int ofLibraries = 0;
    for (int at = 0; at < held.size(); at++) {
      ClassInfo holder = held.get(at);
      boolean ofLibrary = !configuration.isApplication(holder);
      if (ofLibrary && ++ofLibraries > MOST_CLASSES_OF_LIBRARIES) {
        return false;
      }
      for (FieldInfo field : fieldsOf(holder)) {
        for (ClassInfo type :
            Declared.ofField(program, field).stream()
                .map(program::find)
                .filter(Objects::nonNull)
                .toList()) {
          if (type.isPlatform()) {
            if (ofLibrary
                && !field.has(Opcodes.ACC_TRANSIENT)
                && !crossability.canHoldValue(type, List.of())
                && !type.isSubtypeOf("java/util/Comparator")) {
              return false;
            }
          } else if (!configuration.isEntryOrSubclass(type)
              && !configuration.boundary().callbacks().keeps(type, type)) {
            Stream.concat(Stream.of(type), subtypes.get(type).stream())
                .filter(seen::add)
                .forEach(held::add);
          }
        }
      }
    }
    return true;
  }

  private List<FieldInfo> fieldsOf(ClassInfo type) {
    return type.isEnum()
        ? List.of()
        : type.lineage().stream()
            .filter(owner -> !owner.isPlatform())
            .flatMap(owner -> owner.fields().stream())
            .filter(this::follow)
            .toList();
  }
}
