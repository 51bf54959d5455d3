package dev.genet.internal.typecheck.codec;

import dev.genet.internal.codec.FieldOffsets;
import dev.genet.internal.model.code.JdkInternals;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** The enclave's codec reaches fields by their offsets, and a constructor as a nestmate. */
final class OffsetAccess extends Access {
  private static final Type RAW = Type.getObjectType(JdkInternals.RAW_ACCESS);
  private static final Link OFFSET = new Link("offset", Type.LONG_TYPE);
  private static final Link TYPE = new Link("type", Type.getType(Class.class));
  private static final Method CAST = Method.getMethod("Object cast(Object)");

  OffsetAccess(CrossingClass crossing) {
    super(crossing, FieldOffsets.class);
  }

  @Override
  String tableText() {
    return crossing.tableOfEnclave();
  }

  @Override
  List<Link> linksOf(Slot slot) {
    return slot.isPrimitive() || crossing.type.isRecord() ? List.of(OFFSET) : List.of(OFFSET, TYPE);
  }

  @Override
  void get(GeneratorAdapter code, int holder, Slot slot) {
    code.loadArg(holder);
    load(code, OFFSET, slot);
    Type[] parameters = {Slot.OBJECT, Type.LONG_TYPE};
    code.invokeStatic(RAW, new Method("get" + slot.kind(), slot.erased(), parameters));
  }

  /** The field's type may be one that the codec cannot name, so it casts by a constant. */
  @Override
  void set(GeneratorAdapter code, int holder, Slot slot, Runnable value) {
    code.loadArg(holder);
    load(code, OFFSET, slot);
    if (slot.isPrimitive()) {
      value.run();
    } else {
      load(code, TYPE, slot);
      value.run();
      code.invokeVirtual(TYPE.type(), CAST);
    }
    Type[] parameters = {Slot.OBJECT, Type.LONG_TYPE, slot.erased()};
    code.invokeStatic(RAW, new Method("put" + slot.kind(), Type.VOID_TYPE, parameters));
  }

  @Override
  void beginRecord(GeneratorAdapter code) {
    code.newInstance(Type.getObjectType(crossing.type.name()));
    code.dup();
  }

  @Override
  void endArgument(GeneratorAdapter code, Slot slot) {
    if (!slot.isPrimitive() && !slot.type().equals(Slot.OBJECT)) {
      code.checkCast(slot.type());
    }
  }

  @Override
  void endRecord(GeneratorAdapter code) {
    Type[] parameters = crossing.slots.stream().map(Slot::type).toArray(Type[]::new);
    code.invokeConstructor(
        Type.getObjectType(crossing.type.name()), new Method("<init>", Type.VOID_TYPE, parameters));
  }
}
