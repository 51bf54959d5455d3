package dev.genet.internal.typecheck;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.BoundaryRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.typecheck.copy.Copying;
import dev.genet.internal.typecheck.copy.SharedConstant;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Shields;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes the table by which both sides number methods and classes. */
public final class BoundaryTable {

  /** Arrays of these need no mention in the program, since the JDK itself makes them. */
  private static final List<String> COMMON =
      List.of("java/lang/Number", "java/lang/CharSequence", "java/lang/Comparable");

  private BoundaryTable() {}

  /** {@code mentioned} are the classes that either side's code names and the enclave has. */
  public static Boundary of(
      Configuration configuration,
      Crossability crossability,
      List<BoundaryMethod> entryMethods,
      List<BoundaryMethod> callbackMethods,
      Set<ClassInfo> inbound,
      Set<ClassInfo> outbound,
      Collection<ClassInfo> mentioned,
      Set<String> platformValues,
      Copying copying) {
    SortedMap<String, ListedClass> listed = new TreeMap<>();
    Consumer<ListedClass> list = entry -> listed.put(entry.name, entry);
    Stream.of(
            mentioned.stream().map(ClassInfo::toString),
            JdkCodecs.all().stream().map(value -> value.type.getName()),
            COMMON.stream().map(name -> name.replace('/', '.')))
        .flatMap(names -> names)
        .forEach(name -> list.accept(new ListedClass(name, ListedClass.Role.NAME_ONLY, false, 0)));

    for (String name : platformValues) {
      list.accept(new ListedClass(name.replace('/', '.'), ListedClass.Role.VALUE, true, 0));
    }
    Stream.concat(inbound.stream(), outbound.stream())
        .forEach(
            type -> {
              ListedClass.Role role =
                  crossability.isConfined(type)
                      ? ListedClass.Role.CONFINED
                      : ListedClass.Role.VALUE;
              list.accept(
                  new ListedClass(type.toString(), role, inbound.contains(type), shapeOf(type)));
            });
    for (ClassInfo entry : configuration.entryClasses()) {
      list.accept(new ListedClass(entry.toString(), ListedClass.Role.HANDLE, true, 0));
    }
    BoundaryRules rules = configuration.boundary();
    Map<String, String> shields = new HashMap<>();
    rules.shields().forEach((entry, shield) -> shields.put(entry.toString(), shield.toString()));
    return new Boundary(
        configuration.jvm().threads(),
        configuration.byteLimit(),
        configuration.objectLimit(),
        configuration.settings(),
        List.copyOf(listed.values()),
        entryMethods.stream().map(BoundaryTable::entryMethod).toList(),
        rules.sharedStatics().stream().map(FieldInfo::toString).toList(),
        new Callbacks(
            rules.callbacks().stream().map(ClassInfo::toString).toList(),
            callbackMethods.stream().map(BoundaryTable::entryMethod).toList()),
        new Shields(shields, rules.insecureKeyFile(), rules.withholdMessages(), rules.owner()),
        copying.constants().stream().map(SharedConstant::toTable).toList(),
        copying.traits());
  }

  private static int shapeOf(ClassInfo type) {
    return type.lineage().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.fields().stream())
        .filter(field -> !field.isStatic())
        .mapToInt(field -> ListedClass.shapeOf(field.name(), field.type().getClassName()))
        .sum();
  }

  private static EntryMethod entryMethod(BoundaryMethod entryMethod) {
    MethodInfo method = entryMethod.method();
    EntryMethod.Kind kind = method.isStatic() ? EntryMethod.Kind.STATIC : EntryMethod.Kind.VIRTUAL;
    return new EntryMethod(
        entryMethod.entry().toString(),
        method.name(),
        method.descriptor(),
        method.isConstructor() ? EntryMethod.Kind.CONSTRUCTOR : kind);
  }
}
