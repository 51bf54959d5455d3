package dev.genet.internal.audit;

import static org.apache.bcel.Const.ACC_FINAL;
import static org.apache.bcel.Const.ACC_PRIVATE;
import static org.apache.bcel.Const.ACC_PROTECTED;
import static org.apache.bcel.Const.ACC_STATIC;
import static org.apache.bcel.Const.GETSTATIC;
import static org.apache.bcel.Const.IFNE;
import static org.apache.bcel.Const.INVOKEINTERFACE;
import static org.apache.bcel.Const.INVOKESPECIAL;
import static org.apache.bcel.Const.INVOKESTATIC;
import static org.apache.bcel.Const.INVOKEVIRTUAL;
import static org.apache.bcel.Const.PUTSTATIC;

import dev.genet.internal.audit.Blueprint.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.bcel.generic.InstructionConst;

/**
 * The codec of each class of the application that crosses by value, as docs/formats.md gives it.
 */
final class ExpectedCodecs implements GeneratedKind {
  private static final String SUFFIX = "$GenetCodec";
  private static final int BY_VALUE = 2;

  private static final String PARENT = "dev.genet.internal.codec.GeneratedCodec";
  private static final String OFFSETS = "dev.genet.internal.codec.FieldOffsets";
  private static final String RAW = "dev.genet.internal.base.RawAccess";
  private static final String TABLE = "Ldev/genet/internal/codec/FieldOffsets;";
  private static final String NODE = "Ldev/genet/internal/codec/Node;";
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String CLASS = "Ljava/lang/Class;";
  private static final String STRING = "Ljava/lang/String;";

  private static final int FIELDS_IN_A_METHOD = 8;
  private static final int FIELDS_WITH_CONSTANTS = 256;
  private static final int CHARS_IN_A_CONSTANT = 20_000;

  /** {@code stacked} is the descriptor of its type on the JVM's stack. */
  private record Kind(String name, int bytes, String stacked) {}

  private static final Kind REFERENCE = new Kind("Reference", 0, OBJECT);
  private static final Map<String, Kind> PRIMITIVES =
      Map.of(
          "Z", new Kind("Boolean", 1, "I"),
          "B", new Kind("Byte", 1, "I"),
          "C", new Kind("Char", 2, "I"),
          "S", new Kind("Short", 2, "I"),
          "I", new Kind("Int", 4, "I"),
          "F", new Kind("Float", 4, "F"),
          "J", new Kind("Long", 8, "J"),
          "D", new Kind("Double", 8, "D"));

  /** {@code place} is an offset in the node's data, or counts its references from the last. */
  private record Slot(int number, Member field, Kind kind, int place) {
    boolean isPrimitive() {
      return kind != REFERENCE;
    }

    String erased() {
      return isPrimitive() ? field.descriptor() : OBJECT;
    }
  }

  @Override
  public boolean reserves(String name) {
    return name.endsWith(SUFFIX);
  }

  @Override
  public List<Blueprint> expectedIn(Enclave enclave) {
    // Earlier releases copied by reflection.
    if (!enclave.classes.containsKey(PARENT)) {
      return List.of();
    }
    return enclave.boundary.classes().stream()
        .filter(listed -> listed.role() == BY_VALUE)
        .flatMap(listed -> Stream.ofNullable(enclave.classes.get(listed.name())))
        .filter(type -> !enclave.isInModule(type))
        .map(type -> isEnum(type) ? ofEnum(type.name()) : new OfFields(enclave, type).codec)
        .toList();
  }

  private static boolean isEnum(ClassFile type) {
    return type.parsed.isEnum() && type.parsed.getSuperclassName().equals("java.lang.Enum");
  }

  private static Blueprint ofEnum(String name) {
    Blueprint codec = new Blueprint(name + SUFFIX, PARENT);
    String values = "()[L" + name.replace('.', '/') + ";";
    codec.method(
        ACC_PROTECTED,
        "constants",
        "()[" + OBJECT,
        code -> code.call(INVOKESTATIC, name, "values", values));
    return codec;
  }

  /** For a class or a record. Variables 1 to 3 of a method that reads are the page, at and node. */
  private static final class OfFields {
    final Blueprint codec;

    private final String crossing;
    private final CrossingFields fields;
    private final List<Slot> slots = new ArrayList<>();

    OfFields(Enclave enclave, ClassFile type) {
      crossing = type.name();
      codec = new Blueprint(crossing + SUFFIX, PARENT);
      fields = new CrossingFields(enclave, type);
      placeFields();
      codec.method(ACC_STATIC, "<clinit>", "()V", this::link);
      codec.method(
          ACC_PROTECTED, "table", "()Ldev/genet/internal/codec/FieldTable;", this::pushTable);
      step(
          "writePrimitives",
          "([BI" + OBJECT + ")V",
          slots.stream().filter(Slot::isPrimitive).toList(),
          this::writePrimitive);
      step(
          "writeReferences",
          "(Ldev/genet/internal/codec/NodeWriter;" + OBJECT + ")V",
          slots.stream().filter(slot -> !slot.isPrimitive()).toList(),
          this::writeReference);
      if (fields.isRecord()) {
        codec.method(ACC_PROTECTED, "construct", "([BI" + NODE + ")" + OBJECT, this::construct);
        step("compare", "([BI" + NODE + OBJECT + ")V", slots, this::compare);
      } else {
        step("read", "([BI" + NODE + OBJECT + "[Z)V", slots, this::read);
      }
    }

    private void placeFields() {
      int bytes = 0;
      int left =
          (int)
              fields.all.stream().filter(one -> !PRIMITIVES.containsKey(one.descriptor())).count();
      for (Member field : fields.all) {
        Kind kind = PRIMITIVES.getOrDefault(field.descriptor(), REFERENCE);
        slots.add(new Slot(slots.size(), field, kind, kind == REFERENCE ? left-- : bytes));
        bytes += kind.bytes();
      }
    }

    private void link(Body code) {
      String text = fields.text();
      code.pushClass(codec.name());
      for (int start = 0; start == 0 || start < text.length(); start += CHARS_IN_A_CONSTANT) {
        code.push(text.substring(start, Math.min(text.length(), start + CHARS_IN_A_CONSTANT)));
        if (start > 0) {
          code.call(INVOKEVIRTUAL, "java.lang.String", "concat", "(" + STRING + ")" + STRING);
        }
      }
      code.call(INVOKESTATIC, OFFSETS, "of", "(" + CLASS + STRING + ")" + TABLE);
      define(code, "table", TABLE);
      for (Slot slot : slots.subList(0, Math.min(slots.size(), FIELDS_WITH_CONSTANTS))) {
        define(ask(code, "offset", "J", slot), "offset" + slot.number(), "J");
        if (!slot.isPrimitive() && !fields.isRecord()) {
          define(ask(code, "type", CLASS, slot), "type" + slot.number(), CLASS);
        }
      }
    }

    private void define(Body code, String constant, String descriptor) {
      codec.field(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, constant, descriptor);
      code.access(PUTSTATIC, codec.name(), constant, descriptor);
    }

    private void pushTable(Body code) {
      code.access(GETSTATIC, codec.name(), "table", TABLE);
    }

    private Body ask(Body code, String what, String descriptor, Slot slot) {
      pushTable(code);
      return code.push(slot.number()).call(INVOKEVIRTUAL, OFFSETS, what, "(I)" + descriptor);
    }

    private Body pushLinked(Body code, String what, String descriptor, Slot slot) {
      return slot.number() < FIELDS_WITH_CONSTANTS
          ? code.access(GETSTATIC, codec.name(), what + slot.number(), descriptor)
          : ask(code, what, descriptor, slot);
    }

    private void step(String name, String descriptor, List<Slot> all, BiConsumer<Body, Slot> each) {
      if (all.size() > FIELDS_IN_A_METHOD) {
        codec.method(
            ACC_PROTECTED, name, descriptor, code -> split(code, name, descriptor, all, each));
      } else if (!all.isEmpty()) {
        codec.method(
            ACC_PROTECTED, name, descriptor, code -> all.forEach(slot -> each.accept(code, slot)));
      }
    }

    private void split(
        Body caller, String name, String descriptor, List<Slot> all, BiConsumer<Body, Slot> each) {
      for (int first = 0; first < all.size(); first += FIELDS_IN_A_METHOD) {
        List<Slot> few = all.subList(first, Math.min(all.size(), first + FIELDS_IN_A_METHOD));
        String part = name + first / FIELDS_IN_A_METHOD;
        codec.method(
            ACC_PRIVATE, part, descriptor, code -> few.forEach(slot -> each.accept(code, slot)));
        caller.loadAll(descriptor).call(INVOKESPECIAL, codec.name(), part, descriptor);
      }
    }

    private void writePrimitive(Body code, Slot slot) {
      Kind kind = slot.kind();
      get(pushPlace(code, slot), 3, slot)
          .call(INVOKESTATIC, PARENT, "put" + kind.name(), "([BI" + kind.stacked() + ")V");
    }

    private void writeReference(Body code, Slot slot) {
      String writer = "dev.genet.internal.codec.NodeWriter";
      code.loadReference(1);
      if (fields.isTransient(slot.field())) {
        get(code.loadReference(2), 2, slot)
            .call(INVOKEINTERFACE, writer, "transientReference", "(" + OBJECT + OBJECT + ")V");
      } else {
        get(code, 2, slot).call(INVOKEINTERFACE, writer, "reference", "(" + OBJECT + ")V");
      }
    }

    private void read(Body code, Slot slot) {
      code.loadReference(5).push(slot.number()).call(INVOKESTATIC, PARENT, "skips", "([ZI)Z");
      code.skipIf(IFNE, () -> set(code, slot));
    }

    private void set(Body code, Slot slot) {
      pushLinked(code.loadReference(4), "offset", "J", slot);
      if (slot.isPrimitive()) {
        pushGiven(code, slot);
      } else {
        pushGiven(pushLinked(code, "type", CLASS, slot), slot)
            .call(INVOKEVIRTUAL, "java.lang.Class", "cast", "(" + OBJECT + ")" + OBJECT);
      }
      code.call(
          INVOKESTATIC, RAW, "put" + slot.kind().name(), "(" + OBJECT + "J" + slot.erased() + ")V");
    }

    private void construct(Body code) {
      code.make(crossing).add(InstructionConst.DUP);
      for (Slot slot : slots) {
        pushGiven(code, slot);
        if (!slot.field().descriptor().equals(slot.erased())) {
          code.cast(slot.field().descriptor());
        }
      }
      code.call(
          INVOKESPECIAL,
          crossing,
          "<init>",
          fields.all.stream().map(Member::descriptor).collect(Collectors.joining("", "(", ")V")));
    }

    private void compare(Body code, Slot slot) {
      code.loadReference(0).push(slot.number());
      String kept = slot.kind().stacked();
      String given = slot.isPrimitive() ? kept : NODE + "I";
      get(slot.isPrimitive() ? pushGiven(code, slot) : pushPlace(code, slot), 4, slot)
          .call(INVOKEVIRTUAL, PARENT, "requireKept", "(I" + given + kept + ")V");
    }

    private Body get(Body code, int holder, Slot slot) {
      return pushLinked(code.loadReference(holder), "offset", "J", slot)
          .call(INVOKESTATIC, RAW, "get" + slot.kind().name(), "(" + OBJECT + "J)" + slot.erased());
    }

    private static Body pushGiven(Body code, Slot slot) {
      pushPlace(code, slot);
      return slot.isPrimitive()
          ? code.call(INVOKESTATIC, PARENT, "get" + slot.kind().name(), "([BI)" + slot.erased())
          : code.call(INVOKEVIRTUAL, "dev.genet.internal.codec.Node", "fromEnd", "(I)" + OBJECT);
    }

    private static Body pushPlace(Body code, Slot slot) {
      return slot.isPrimitive()
          ? code.loadReference(1).load("I", 2).push(slot.place()).add(InstructionConst.IADD)
          : code.loadReference(3).push(slot.place());
    }
  }
}
