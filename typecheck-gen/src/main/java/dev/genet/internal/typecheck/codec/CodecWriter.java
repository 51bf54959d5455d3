package dev.genet.internal.typecheck.codec;

import static dev.genet.internal.typecheck.codec.Slot.OBJECT;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.genet.internal.codec.FieldTable;
import dev.genet.internal.codec.GeneratedCodec;
import dev.genet.internal.codec.Node;
import dev.genet.internal.codec.NodeWriter;
import java.util.List;
import java.util.function.BiConsumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes one subclass of {@link GeneratedCodec}. docs/formats.md says what the auditor expects. */
final class CodecWriter {
  static final Type PARENT = Type.getType(GeneratedCodec.class);

  /** Keeps each method below the 325 bytes up to which HotSpot inlines a hot one. */
  private static final int FIELDS_IN_A_METHOD = 8;

  /** A constant holds 65,535 bytes, of which a char takes up to three. */
  private static final int CHARS_IN_A_CONSTANT = 20_000;

  private static final Type NODE = Type.getType(Node.class);
  private static final Type WRITER = Type.getType(NodeWriter.class);
  private static final Type STRING = Type.getType(String.class);
  private static final Type BYTES = Type.getType(byte[].class);
  private static final Type FLAGS = Type.getType(boolean[].class);

  /** The arguments of the methods that read. */
  private static final int PAGE = 0;

  private static final int AT = 1;
  private static final int IN = 2;
  private static final int TARGET = 3;
  private static final int UNCHANGED = 4;

  private final CrossingClass crossing;
  private final Access access;
  private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);

  CodecWriter(CrossingClass crossing, Access access, int version) {
    this.crossing = crossing;
    this.access = access;
    out.visit(
        version,
        Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
        crossing.codec.getInternalName(),
        null,
        PARENT.getInternalName(),
        null);
  }

  byte[] write() {
    if (crossing.type.isEnum()) {
      writeConstants();
      return out.toByteArray();
    }
    writeTable();
    writeStep(
        method("writePrimitives", VOID_TYPE, BYTES, INT_TYPE, OBJECT),
        crossing.slots.stream().filter(Slot::isPrimitive).toList(),
        this::writePrimitive);
    writeStep(
        method("writeReferences", VOID_TYPE, WRITER, OBJECT),
        crossing.slots.stream().filter(slot -> !slot.isPrimitive()).toList(),
        this::writeReference);
    if (crossing.type.isRecord()) {
      writeConstruct();
      writeStep(
          method("compare", VOID_TYPE, BYTES, INT_TYPE, NODE, OBJECT),
          crossing.slots,
          this::compare);
    } else {
      writeStep(
          method("read", VOID_TYPE, BYTES, INT_TYPE, NODE, OBJECT, FLAGS),
          crossing.slots,
          this::read);
    }
    return out.toByteArray();
  }

  private void writeConstants() {
    Type type = Type.getObjectType(crossing.type.name());
    GeneratorAdapter code =
        begin(Opcodes.ACC_PROTECTED, method("constants", Type.getType(Object[].class)));
    code.invokeStatic(type, method("values", Type.getType("[" + type.getDescriptor())));
    end(code);
  }

  private void writeTable() {
    GeneratorAdapter code = begin(Opcodes.ACC_STATIC, method("<clinit>", VOID_TYPE));
    code.push(crossing.codec);
    List<String> pieces = Splitter.fixedLength(CHARS_IN_A_CONSTANT).splitToList(access.tableText());
    code.push(pieces.get(0));
    for (String piece : pieces.subList(1, pieces.size())) {
      code.push(piece);
      code.invokeVirtual(STRING, method("concat", STRING, STRING));
    }
    code.invokeStatic(access.table, method("of", access.table, Type.getType(Class.class), STRING));
    store(code, Access.TABLE, access.table);
    for (Slot slot : crossing.slots.stream().limit(Access.MOST_CONSTANTS).toList()) {
      for (Access.Link link : access.linksOf(slot)) {
        access.ask(code, link, slot);
        store(code, link.constantFor(slot), link.type());
      }
    }
    access.addMembers(out, code);
    end(code);

    code = begin(Opcodes.ACC_PROTECTED, method("table", Type.getType(FieldTable.class)));
    code.getStatic(crossing.codec, Access.TABLE, access.table);
    end(code);
  }

  private void store(GeneratorAdapter code, String constant, Type type) {
    out.visitField(Access.CONSTANT, constant, type.getDescriptor(), null, null);
    code.putStatic(crossing.codec, constant, type);
  }

  /** A step for many fields calls one private method for each few. One for none is inherited. */
  private void writeStep(Method step, List<Slot> slots, BiConsumer<GeneratorAdapter, Slot> each) {
    List<List<Slot>> parts = Lists.partition(slots, FIELDS_IN_A_METHOD);
    if (parts.size() == 1) {
      writePart(Opcodes.ACC_PROTECTED, step, slots, each);
    } else if (parts.size() > 1) {
      GeneratorAdapter code = begin(Opcodes.ACC_PROTECTED, step);
      for (int i = 0; i < parts.size(); i++) {
        Method part = new Method(step.getName() + i, step.getDescriptor());
        writePart(Opcodes.ACC_PRIVATE, part, parts.get(i), each);
        code.loadThis();
        code.loadArgs();
        code.visitMethodInsn(
            Opcodes.INVOKESPECIAL,
            crossing.codec.getInternalName(),
            part.getName(),
            part.getDescriptor(),
            false);
      }
      end(code);
    }
  }

  private void writePart(
      int modifiers, Method part, List<Slot> slots, BiConsumer<GeneratorAdapter, Slot> each) {
    GeneratorAdapter code = begin(modifiers, part);
    slots.forEach(slot -> each.accept(code, slot));
    end(code);
  }

  private void writePrimitive(GeneratorAdapter code, Slot slot) {
    int value = 2;
    pushPlace(code, slot);
    access.get(code, value, slot);
    code.invokeStatic(
        PARENT, method("put" + slot.kind(), VOID_TYPE, BYTES, INT_TYPE, slot.widened()));
  }

  private void writeReference(GeneratorAdapter code, Slot slot) {
    int writer = 0;
    int value = 1;
    code.loadArg(writer);
    if (slot.isTransient()) {
      code.loadArg(value);
    }
    access.get(code, value, slot);
    code.invokeInterface(
        WRITER,
        slot.isTransient()
            ? method("transientReference", VOID_TYPE, OBJECT, OBJECT)
            : method("reference", VOID_TYPE, OBJECT));
  }

  private void read(GeneratorAdapter code, Slot slot) {
    Label next = code.newLabel();
    code.loadArg(UNCHANGED);
    code.push(slot.number());
    code.invokeStatic(PARENT, method("skips", Type.BOOLEAN_TYPE, FLAGS, INT_TYPE));
    code.ifZCmp(GeneratorAdapter.NE, next);
    access.set(code, TARGET, slot, () -> pushGiven(code, slot));
    code.mark(next);
    // The adapter itself takes only expanded frames.
    code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
  }

  private void writeConstruct() {
    GeneratorAdapter code =
        begin(Opcodes.ACC_PROTECTED, method("construct", OBJECT, BYTES, INT_TYPE, NODE));
    access.beginRecord(code);
    for (Slot slot : crossing.slots) {
      pushGiven(code, slot);
      access.endArgument(code, slot);
    }
    access.endRecord(code);
    end(code);
  }

  private void compare(GeneratorAdapter code, Slot slot) {
    code.loadThis();
    code.push(slot.number());
    if (slot.isPrimitive()) {
      pushGiven(code, slot);
    } else {
      pushPlace(code, slot);
    }
    access.get(code, TARGET, slot);
    code.invokeVirtual(
        PARENT,
        slot.isPrimitive()
            ? method("requireKept", VOID_TYPE, INT_TYPE, slot.widened(), slot.widened())
            : method("requireKept", VOID_TYPE, INT_TYPE, NODE, INT_TYPE, OBJECT));
  }

  /** Pushes what the node has for a field. */
  private static void pushGiven(GeneratorAdapter code, Slot slot) {
    pushPlace(code, slot);
    if (slot.isPrimitive()) {
      code.invokeStatic(PARENT, method("get" + slot.kind(), slot.type(), BYTES, INT_TYPE));
    } else {
      code.invokeVirtual(NODE, method("fromEnd", OBJECT, INT_TYPE));
    }
  }

  /** Pushes the page or the node, and the field's place in it. */
  private static void pushPlace(GeneratorAdapter code, Slot slot) {
    if (slot.isPrimitive()) {
      code.loadArg(PAGE);
      code.loadArg(AT);
      code.push(slot.place());
      code.math(GeneratorAdapter.ADD, INT_TYPE);
    } else {
      code.loadArg(IN);
      code.push(slot.place());
    }
  }

  private GeneratorAdapter begin(int modifiers, Method method) {
    return new GeneratorAdapter(modifiers, method, null, null, out);
  }

  private static void end(GeneratorAdapter code) {
    code.returnValue();
    code.endMethod();
  }

  private static Method method(String name, Type result, Type... parameters) {
    return new Method(name, result, parameters);
  }
}
