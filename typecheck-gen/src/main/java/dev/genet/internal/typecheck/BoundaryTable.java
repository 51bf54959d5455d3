package dev.genet.internal.typecheck;

import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Schema;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.Constant;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Shields;
import dev.genet.internal.wire.Traits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the table by which both sides number methods and classes. */
public final class BoundaryTable {

  private BoundaryTable() {}

  public static Boundary of(Schema schema, Capabilities capabilities) {
    Map<String, String> shields = new HashMap<>();
    schema.shields().forEach((entry, shield) -> shields.put(binary(entry), binary(shield)));
    Map<String, Traits> traits = new HashMap<>();
    schema.traits().forEach((name, ofClass) -> traits.put(name, ofClass.toTable()));
    return new Boundary(
        capabilities.jvm().threads(),
        schema.byteLimit(),
        schema.objectLimit(),
        capabilities.settings(),
        schema.classes().stream()
            .map(type -> new ListedClass(type.name(), type.role(), type.inbound(), type.shape()))
            .toList(),
        schema.entryMethods().stream().map(BoundaryTable::row).toList(),
        schema.sharedStatics().stream().map(Symbol::toString).toList(),
        callbacksOf(schema),
        new Shields(
            shields,
            capabilities.insecureKeyFile(),
            schema.withholdMessages(),
            capabilities.owner()),
        schema.constants().stream()
            .map(one -> new Constant(binary(one.field().owner()), one.field().name(), one.type()))
            .toList(),
        traits,
        schema.effects().stream().map(BoundaryTable::bitsOf).toArray(byte[][]::new));
  }

  private static byte[] bitsOf(List<Set<Effect>> roots) {
    byte[] bits = new byte[roots.size()];
    for (int root = 0; root < bits.length; root++) {
      bits[root] = (byte) roots.get(root).stream().mapToInt(Effect::bit).sum();
    }
    return bits;
  }

  private static Callbacks callbacksOf(Schema schema) {
    List<Operation> methods = schema.callbackMethods();
    return new Callbacks(
        schema.callbacks().stream().map(BoundaryTable::binary).toList(),
        methods.stream().map(BoundaryTable::row).toList(),
        schema.stubs().stream()
            .map(
                stub ->
                    new Callbacks.Stub(
                        binary(stub.name()),
                        stub.types().stream().map(BoundaryTable::binary).toArray(String[]::new),
                        stub.methods().stream().mapToInt(methods::indexOf).toArray()))
            .toList(),
        methods.isEmpty() ? "" : binary(schema.hostInvoker()));
  }

  private static EntryMethod row(Operation operation) {
    Symbol method = operation.method();
    return new EntryMethod(
        binary(operation.type()), method.name(), method.descriptor(), operation.kind());
  }

  private static String binary(String name) {
    return name.replace('/', '.');
  }
}
