package dev.genet.internal.typecheck;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.config.BoundaryRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.CopyTraits;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Schema;
import dev.genet.internal.model.plan.Stub;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.typecheck.copy.Copying;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.ListedClass.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Sums up, by names, what the analysis found to cross. */
public final class Schemas {
  /** Arrays of these need no mention in the program, since the JDK itself makes them. */
  private static final List<String> COMMON =
      List.of("java.lang.Number", "java.lang.CharSequence", "java.lang.Comparable");

  private Schemas() {}

  /** {@code mentioned} are the classes that either side's code names and the enclave has. */
  public static Schema of(
      Configuration configuration,
      Crossability crossability,
      List<BoundaryMethod> entryMethods,
      List<List<Set<Effect>>> effects,
      List<Stub> stubs,
      Set<Flow> leavingFlows,
      List<BoundaryMethod> portMethods,
      Set<ClassInfo> inbound,
      Set<ClassInfo> outbound,
      Collection<ClassInfo> mentioned,
      Set<String> platformValues,
      Copying copying) {
    SortedMap<String, Schema.Listed> listed = new TreeMap<>();
    Consumer<Schema.Listed> list = entry -> listed.put(entry.name(), entry);
    Stream.of(
            mentioned.stream().map(ClassInfo::toString),
            JdkCodecs.all().stream().map(value -> value.type.getName()),
            COMMON.stream())
        .flatMap(names -> names)
        .forEach(name -> list.accept(new Schema.Listed(name, Role.NAME_ONLY, false, 0)));
    for (String name : platformValues) {
      list.accept(new Schema.Listed(name.replace('/', '.'), Role.VALUE, true, 0));
    }
    for (ClassInfo type : Stream.concat(inbound.stream(), outbound.stream()).toList()) {
      Role role = crossability.isConfined(type) ? Role.CONFINED : Role.VALUE;
      list.accept(new Schema.Listed(type.toString(), role, inbound.contains(type), shapeOf(type)));
    }
    for (ClassInfo entry : configuration.entryClasses()) {
      list.accept(new Schema.Listed(entry.toString(), Role.HANDLE, true, 0));
    }
    leavingFlows.forEach(
        kind -> list.accept(new Schema.Listed(kind.adapter, Role.HANDLE, true, 0)));
    for (Stub stub : stubs) {
      list.accept(new Schema.Listed(stub.name().replace('/', '.'), Role.STUB, true, 0));
    }
    BoundaryRules rules = configuration.boundary();
    SortedMap<String, String> shields = new TreeMap<>();
    rules.shields().forEach((entry, shield) -> shields.put(entry.name(), shield.name()));
    SortedMap<String, CopyTraits> traits = new TreeMap<>();
    copying.traits().forEach((name, ofClass) -> traits.put(name, CopyTraits.of(ofClass)));
    return new Schema(
        namesOf(configuration.entryClasses()),
        Operation.ofAll(Stream.concat(entryMethods.stream(), portMethods.stream()).toList()),
        Stream.concat(effects.stream(), portMethods.stream().map(port -> effectsOf(port, rules)))
            .toList(),
        shields,
        namesOf(rules.callbacks().types().keySet()),
        stubs,
        Symbol.ofAll(rules.sharedStatics()),
        new TreeSet<>(namesOf(inbound)),
        new TreeSet<>(namesOf(outbound)),
        List.copyOf(listed.values()),
        copying.constants().stream()
            .map(one -> new Schema.Constant(Symbol.of(one.field()), one.type().getClassName()))
            .toList(),
        traits,
        configuration.byteLimit(),
        configuration.objectLimit(),
        rules.withholdMessages());
  }

  /** Any code may run behind a port, but its arrays are only read. */
  private static List<Set<Effect>> effectsOf(BoundaryMethod port, BoundaryRules rules) {
    Set<Effect> any = EnumSet.of(Effect.READS, Effect.WRITES);
    List<Set<Effect>> roots = new ArrayList<>(List.of(Set.of()));
    for (Type parameter : Type.getArgumentTypes(port.method().descriptor())) {
      roots.add(
          parameter.getSort() < Type.ARRAY
              ? Set.of()
              : parameter.equals(Type.getType(Object.class)) ? any : Set.of(Effect.READS));
    }
    boolean runsNoCode =
        Objects.requireNonNull(Flow.servedBy(port.entry().name()))
            .runsNoCodeIn(port.method().name());
    rules.sharedStatics().forEach(field -> roots.add(runsNoCode ? Set.of() : any));
    return roots;
  }

  private static List<String> namesOf(Collection<ClassInfo> classes) {
    return classes.stream().map(ClassInfo::name).toList();
  }

  private static int shapeOf(ClassInfo type) {
    return type.lineage().stream()
        .filter(owner -> !owner.isPlatform())
        .flatMap(owner -> owner.fields().stream())
        .filter(field -> !field.isStatic())
        .mapToInt(field -> ListedClass.shapeOf(field.name(), field.type().getClassName()))
        .sum();
  }
}
