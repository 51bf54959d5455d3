package dev.genet.internal.typecheck.codec;

import dev.genet.internal.codec.FieldHandles;
import java.lang.invoke.MethodHandle;
import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** The host's codec has method handles, and names none of the application's classes. */
final class HandleAccess extends Access {
  private static final Type HANDLE = Type.getType(MethodHandle.class);
  private static final Link GETTER = new Link("getter", HANDLE);
  private static final Link SETTER = new Link("setter", HANDLE);
  private static final String CONSTRUCTOR = "constructor";

  HandleAccess(CrossingClass crossing) {
    super(crossing, FieldHandles.class);
  }

  @Override
  String tableText() {
    return crossing.tableOfHost();
  }

  @Override
  List<Link> linksOf(Slot slot) {
    return crossing.type.isRecord() ? List.of(GETTER) : List.of(GETTER, SETTER);
  }

  @Override
  void addMembers(ClassVisitor out, GeneratorAdapter initializer) {
    Method own = Method.getMethod("void <init>()");
    GeneratorAdapter code = new GeneratorAdapter(Opcodes.ACC_PUBLIC, own, null, null, out);
    code.loadThis();
    code.invokeConstructor(CodecWriter.PARENT, own);
    code.returnValue();
    code.endMethod();
    if (crossing.type.isRecord()) {
      out.visitField(CONSTANT, CONSTRUCTOR, HANDLE.getDescriptor(), null, null);
      initializer.getStatic(crossing.codec, TABLE, table);
      initializer.invokeVirtual(table, new Method(CONSTRUCTOR, HANDLE, new Type[0]));
      initializer.putStatic(crossing.codec, CONSTRUCTOR, HANDLE);
    }
  }

  @Override
  void get(GeneratorAdapter code, int holder, Slot slot) {
    load(code, GETTER, slot);
    code.loadArg(holder);
    invoke(code, slot.erased(), Slot.OBJECT);
  }

  @Override
  void set(GeneratorAdapter code, int holder, Slot slot, Runnable value) {
    load(code, SETTER, slot);
    code.loadArg(holder);
    value.run();
    invoke(code, Type.VOID_TYPE, Slot.OBJECT, slot.erased());
  }

  @Override
  void beginRecord(GeneratorAdapter code) {
    code.getStatic(crossing.codec, CONSTRUCTOR, HANDLE);
  }

  @Override
  void endArgument(GeneratorAdapter code, Slot slot) {}

  @Override
  void endRecord(GeneratorAdapter code) {
    invoke(code, Slot.OBJECT, crossing.slots.stream().map(Slot::erased).toArray(Type[]::new));
  }

  private static void invoke(GeneratorAdapter code, Type result, Type... parameters) {
    code.invokeVirtual(HANDLE, new Method("invokeExact", result, parameters));
  }
}
