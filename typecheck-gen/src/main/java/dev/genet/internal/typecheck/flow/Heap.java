package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.typecheck.flow.PointerProgram.ClassSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.FieldSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The abstract objects, and the fields that stand for the JDK's part of them.
 *
 * <p>An object that is handed to code which the analysis cannot follow has <em>escaped</em>. What
 * such code hands back is the one <em>unknown</em> object, which stands for all that have escaped
 * and for any other.
 */
final class Heap {
  /** Runs first, and makes the objects that the whole program shares. */
  final Body start;

  /** What an object can yield, for each variable of its generic JDK types. */
  final List<FieldSymbol> contents;

  /** What was put into it, which a view passes on to what it is a view of. */
  final List<FieldSymbol> added;

  /** The collections and comparators that it was made of. */
  final FieldSymbol sources;

  /** By their numbers. */
  final List<Allocation> allocations = new ArrayList<>();

  final FieldSymbol escaped;

  private final PointerSymbols symbols;
  private final JdkTypes jdkTypes;

  private final FieldSymbol unknown;
  private final FieldSymbol compared;
  private final Map<Allocation, FieldSymbol> shared = new HashMap<>();
  private final Hierarchy hierarchy;

  Heap(PointerSymbols symbols, JdkTypes jdkTypes, Hierarchy hierarchy) {
    this.symbols = symbols;
    this.jdkTypes = jdkTypes;
    this.hierarchy = hierarchy;
    ClassSymbol root = symbols.root;
    start = new Body(symbols.directMethod(root, false, "()V"), false);
    contents = Stream.generate(() -> symbols.newField(root, false)).limit(JdkTypes.SLOTS).toList();
    added = Stream.generate(() -> symbols.newField(root, false)).limit(JdkTypes.SLOTS).toList();
    sources = symbols.newField(root, false);
    escaped = symbols.newField(root, true);
    unknown = symbols.newField(root, true);
    compared = symbols.newField(root, true);
    Variable any =
        allocate(start, symbols.unknown, Allocation.Kind.UNKNOWN, Generic.Named.OBJECT.erasure());
    start.storeStatic(unknown, any);
    escape(start, any);
    compare(start, any);
    for (int slot = 0; slot < JdkTypes.SLOTS; slot++) {
      escape(start, read(start, escaped(start), slot));
      write(start, escaped(start), slot, any);
    }
    start.store(escaped(start), sources, any);
  }

  Variable allocate(Body body, ClassSymbol made, Allocation.Kind kind, Type type) {
    int number = allocations.size();
    allocations.add(new Allocation(number, kind, type));
    symbols.program.objects.add(made);
    return body.newObject(number);
  }

  /** An array or an object of the JDK, whose contents are this place's own. */
  Variable allocate(Body body, Allocation.Kind kind, Type type) {
    ClassInfo known = hierarchy.classOf(type);
    if (known == null) {
      return allocate(body, symbols.array, kind, type);
    }
    boolean exact = kind == Allocation.Kind.EXACT || known.has(Opcodes.ACC_FINAL);
    return allocate(body, exact ? symbols.classOf(known) : symbols.someJdkClass, kind, type);
  }

  /** The one object that stands for all of a type whose contents are not followed. */
  Variable shared(Body body, Allocation.Kind kind, Type type) {
    Allocation key = new Allocation(0, kind, type);
    FieldSymbol field = shared.get(key);
    if (field == null) {
      field = symbols.newField(symbols.root, true);
      shared.put(key, field);
      Variable object = allocate(start, kind, type);
      start.storeStatic(field, object);
      if (type.getSort() == Type.ARRAY) {
        start.store(object, contents.get(0), anyOf(start, Hierarchy.componentOf(type)));
      } else if (!jdkTypes.isLeaf(type)) {
        escape(start, object);
      }
    }
    return body.loadStatic(field);
  }

  /** A value of a type, from code that the analysis cannot follow. */
  @Nullable Variable anyOf(Body body, Type type) {
    if (type.getSort() < Type.ARRAY) {
      return null;
    }
    return jdkTypes.isLeaf(type) || jdkTypes.isClosed(type)
        ? shared(body, Allocation.Kind.SOME, type)
        : unknown(body);
  }

  /** The value of an expression of a type: {@code followed}, unless the type says all. */
  @Nullable Variable orImplied(Body body, Type type, @Nullable Variable followed) {
    return jdkTypes.isFollowed(type) ? followed : anyOf(body, type);
  }

  Variable unknown(Body body) {
    return body.loadStatic(unknown);
  }

  Variable escaped(Body body) {
    return body.loadStatic(escaped);
  }

  void escape(Body body, @Nullable Variable value) {
    body.storeStatic(escaped, value);
  }

  /**
   * Says that the JDK may pass an object to the program's {@code equals}, or look it up as a key.
   */
  void compare(Body body, @Nullable Variable value) {
    body.storeStatic(compared, value);
  }

  Variable compared(Body body) {
    return body.loadStatic(compared);
  }

  @Nullable Variable read(Body body, @Nullable Variable holder, int slot) {
    return body.load(holder, contents.get(slot));
  }

  void write(Body body, @Nullable Variable holder, int slot, @Nullable Variable value) {
    body.store(holder, contents.get(slot), value);
    body.store(holder, added.get(slot), value);
  }

  /**
   * Says what escaping does to the program's own fields. The JDK cannot touch them, but the program
   * can through the unknown object, so all that escaped share their values with it. Reflection can
   * put anything there, and take anything out.
   */
  void exposeFields(boolean reflects) {
    List.copyOf(symbols.fields().entrySet())
        .forEach(
            field -> {
              if (!field.getKey().isStatic()) {
                Variable holders =
                    start.filter(escaped(start), symbols.typeOf(field.getKey().owner()));
                Variable values = start.load(holders, field.getValue());
                escape(start, reflects ? values : null);
                start.store(holders, field.getValue(), reflects ? unknown(start) : values);
              }
            });
  }
}
