package dev.genet.internal.typecheck;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.OutputBlockedException;
import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Door;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.BoundaryRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Shields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** Writes the table against which both sides check messages. It has one state. */
public final class BoundaryTable {
  private static final String THROWABLE = "java/lang/Throwable";

  /** Arrays of these need no mention in the program, since the JDK itself makes them. */
  private static final List<String> COMMON =
      List.of("java/lang/Number", "java/lang/CharSequence", "java/lang/Comparable");

  private BoundaryTable() {}

  /** {@code mentioned} are the classes that either side's code names and the enclave has. */
  public static Boundary of(
      Program program,
      Configuration configuration,
      Crossability crossability,
      List<Door> doors,
      List<Door> callbackMethods,
      Crossing inbound,
      Crossing outbound,
      Collection<ClassInfo> mentioned) {
    SortedMap<String, ListedClass> listed = new TreeMap<>();
    Consumer<ListedClass> list = entry -> listed.put(entry.name, entry);
    Stream.of(
            mentioned.stream().map(ClassInfo::toString),
            JdkCodecs.types().stream().map(Class::getName),
            COMMON.stream().map(name -> name.replace('/', '.')))
        .flatMap(names -> names)
        .forEach(name -> list.accept(new ListedClass(name, ListedClass.Role.NAME_ONLY, false, 0)));

    Stream.concat(
            jdkEnumsAndExceptions(program),
            mentioned.stream().filter(BoundaryTable::isPlatformValue).map(ClassInfo::name))
        .forEach(
            name ->
                list.accept(
                    new ListedClass(name.replace('/', '.'), ListedClass.Role.VALUE, true, 0)));
    for (Class<?> own :
        List.of(
            EnclaveException.class, InputRejectedException.class, OutputBlockedException.class)) {
      list.accept(new ListedClass(own.getName(), ListedClass.Role.VALUE, true, 0));
    }
    Stream.concat(inbound.values().stream(), outbound.values().stream())
        .forEach(
            type -> {
              ListedClass.Role role =
                  crossability.isConfined(type)
                      ? ListedClass.Role.CONFINED
                      : ListedClass.Role.VALUE;
              list.accept(
                  new ListedClass(
                      type.toString(), role, inbound.values().contains(type), shapeOf(type)));
            });
    for (ClassInfo entry : configuration.entryClasses()) {
      list.accept(new ListedClass(entry.toString(), ListedClass.Role.HANDLE, true, 0));
    }
    BoundaryRules rules = configuration.boundary();
    Map<String, String> shields = new HashMap<>();
    rules.shields().forEach((entry, shield) -> shields.put(entry.toString(), shield.toString()));
    return new Boundary(
        configuration.threads(),
        configuration.byteLimit(),
        configuration.objectLimit(),
        configuration.settings(),
        List.copyOf(listed.values()),
        doors.stream().map(BoundaryTable::entryMethod).toList(),
        rules.sharedStatics().stream().map(FieldInfo::toString).toList(),
        new Callbacks(
            rules.callbacks().stream().map(ClassInfo::toString).toList(),
            callbackMethods.stream().map(BoundaryTable::entryMethod).toList()),
        new Shields(shields, rules.insecureKeyFile(), rules.withholdMessages()));
  }

  private static boolean isPlatformValue(ClassInfo type) {
    return type.isPlatform() && (type.isEnum() || type.isSubtypeOf(THROWABLE));
  }

  /** The JDK hands these out without the program ever naming them. */
  private static Stream<String> jdkEnumsAndExceptions(Program program) {
    Map<String, String> parents = new HashMap<>();
    List<String> visible = new ArrayList<>();
    program
        .jdk()
        .exportedClasses()
        .forEach(
            name -> {
              ClassReader header =
                  new ClassReader(Objects.requireNonNull(program.jdk().read(name)));
              parents.put(name, header.getSuperName());
              if ((header.getAccess() & Opcodes.ACC_PUBLIC) != 0) {
                visible.add(name);
              }
            });
    return visible.stream()
        .filter(
            name ->
                "java/lang/Enum".equals(parents.get(name))
                    || Stream.iterate(name, Objects::nonNull, parents::get)
                        .anyMatch(THROWABLE::equals));
  }

  private static int shapeOf(ClassInfo type) {
    return type.lineage().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.fields().stream())
        .filter(field -> !field.isStatic())
        .mapToInt(field -> ListedClass.shapeOf(field.name(), field.type().getClassName()))
        .sum();
  }

  private static EntryMethod entryMethod(Door door) {
    MethodInfo method = door.method();
    EntryMethod.Kind kind = method.isStatic() ? EntryMethod.Kind.STATIC : EntryMethod.Kind.VIRTUAL;
    return new EntryMethod(
        door.entry().toString(),
        method.name(),
        method.descriptor(),
        method.isConstructor() ? EntryMethod.Kind.CONSTRUCTOR : kind);
  }
}
