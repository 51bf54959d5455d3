package dev.genet.internal.typecheck.codec;

import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** How one side's codec reaches the fields and the constructor of its class. */
abstract class Access {
  static final String TABLE = "table";
  static final int CONSTANT = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;

  /**
   * The fields for which a codec has constants, which the JIT compiler folds. It asks its table for
   * the others each time, since a static initializer is limited to 64 KB.
   */
  static final int MOST_CONSTANTS = 256;

  /** What the table has for a field, from the method of this name. */
  record Link(String name, Type type) {
    String constantFor(Slot slot) {
      return name + slot.number();
    }
  }

  final CrossingClass crossing;
  final Type table;

  Access(CrossingClass crossing, Class<?> table) {
    this.crossing = crossing;
    this.table = Type.getType(table);
  }

  abstract String tableText();

  abstract List<Link> linksOf(Slot slot);

  /** Declares what only this side's codec has, and adds to its static initializer. */
  void addMembers(ClassVisitor out, GeneratorAdapter initializer) {}

  /** Pushes the field of the object in an argument. */
  abstract void get(GeneratorAdapter code, int holder, Slot slot);

  /** Sets that field to what {@code value} pushes. */
  abstract void set(GeneratorAdapter code, int holder, Slot slot, Runnable value);

  /** Comes before the arguments of a record's constructor. */
  abstract void beginRecord(GeneratorAdapter code);

  /** Comes after each of them. */
  abstract void endArgument(GeneratorAdapter code, Slot slot);

  abstract void endRecord(GeneratorAdapter code);

  final void load(GeneratorAdapter code, Link link, Slot slot) {
    if (slot.number() < MOST_CONSTANTS) {
      code.getStatic(crossing.codec, link.constantFor(slot), link.type());
    } else {
      ask(code, link, slot);
    }
  }

  final void ask(GeneratorAdapter code, Link link, Slot slot) {
    code.getStatic(crossing.codec, TABLE, table);
    code.push(slot.number());
    code.invokeVirtual(table, new Method(link.name(), link.type(), new Type[] {Type.INT_TYPE}));
  }
}
