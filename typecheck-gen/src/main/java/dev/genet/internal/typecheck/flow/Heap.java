package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import soot.Local;
import soot.SootClass;
import soot.SootFieldRef;
import soot.jimple.Jimple;
import soot.jimple.NewExpr;

/**
 * The abstract objects, and the fields that stand for the JDK's part of them.
 *
 * <p>An object that is handed to code which the analysis cannot follow has <em>escaped</em>. What
 * such code hands back is the one <em>unknown</em> object, which stands for all that have escaped
 * and for any other.
 */
final class Heap {
  /** Runs first, and makes the objects that the whole program shares. */
  final Body world;

  /** What an object can yield, for each variable of its generic JDK types. */
  final List<SootFieldRef> contents;

  /** What was put into it, which a view passes on to what it is a view of. */
  final List<SootFieldRef> added;

  /** The collections and comparators that it was made of. */
  final SootFieldRef sources;

  final Map<NewExpr, Allocation> allocations = new LinkedHashMap<>();

  private final SootClasses classes;
  private final JdkTypes jdkTypes;
  private final SootFieldRef escaped;
  private final SootFieldRef unknown;
  private final SootFieldRef compared;
  private final Map<Allocation, SootFieldRef> shared = new HashMap<>();
  private final Hierarchy hierarchy;

  Heap(SootClasses classes, JdkTypes jdkTypes, Hierarchy hierarchy) {
    this.classes = classes;
    this.jdkTypes = jdkTypes;
    this.hierarchy = hierarchy;
    SootClass root = classes.root;
    world = new Body(root, classes.directMethod(root, false, "()V"), false);
    contents = Stream.generate(() -> classes.newField(root, false)).limit(JdkTypes.SLOTS).toList();
    added = Stream.generate(() -> classes.newField(root, false)).limit(JdkTypes.SLOTS).toList();
    sources = classes.newField(root, false);
    escaped = classes.newField(root, true);
    unknown = classes.newField(root, true);
    compared = classes.newField(root, true);
    Local any =
        allocate(world, classes.unknown, Allocation.Kind.UNKNOWN, Generic.Named.OBJECT.erasure());
    world.storeStatic(unknown, any);
    escape(world, any);
    compare(world, any);
    for (int slot = 0; slot < JdkTypes.SLOTS; slot++) {
      escape(world, read(world, escaped(world), slot));
      write(world, escaped(world), slot, any);
    }
    world.store(escaped(world), sources, any);
  }

  Local allocate(Body body, SootClass made, Allocation.Kind kind, Type type) {
    NewExpr creation = Jimple.v().newNewExpr(made.getType());
    allocations.put(creation, new Allocation(allocations.size(), kind, type));
    return body.valueOf(creation);
  }

  /** An array or an object of the JDK, whose contents are this place's own. */
  Local allocate(Body body, Allocation.Kind kind, Type type) {
    ClassInfo known = hierarchy.classOf(type);
    if (known == null) {
      return allocate(body, classes.array, kind, type);
    }
    boolean exact = kind == Allocation.Kind.EXACT || known.has(Opcodes.ACC_FINAL);
    return allocate(body, exact ? classes.classOf(known) : classes.someJdkClass, kind, type);
  }

  /** The one object that stands for all of a type whose contents are not followed. */
  Local shared(Body body, Allocation.Kind kind, Type type) {
    Allocation key = new Allocation(0, kind, type);
    SootFieldRef field = shared.get(key);
    if (field == null) {
      field = classes.newField(classes.root, true);
      shared.put(key, field);
      Local object = allocate(world, kind, type);
      world.storeStatic(field, object);
      if (type.getSort() == Type.ARRAY) {
        world.store(object, contents.get(0), anyOf(world, Hierarchy.componentOf(type)));
      } else if (!jdkTypes.isLeaf(type)) {
        escape(world, object);
      }
    }
    return body.loadStatic(field);
  }

  /** A value of a type, from code that the analysis cannot follow. */
  @Nullable Local anyOf(Body body, Type type) {
    if (type.getSort() < Type.ARRAY) {
      return null;
    }
    return jdkTypes.isLeaf(type) || jdkTypes.isClosed(type)
        ? shared(body, Allocation.Kind.SOME, type)
        : unknown(body);
  }

  /** The value of an expression of a type: {@code followed}, unless the type says all. */
  @Nullable Local orImplied(Body body, Type type, @Nullable Local followed) {
    return jdkTypes.isFollowed(type) ? followed : anyOf(body, type);
  }

  Local unknown(Body body) {
    return body.loadStatic(unknown);
  }

  Local escaped(Body body) {
    return body.loadStatic(escaped);
  }

  void escape(Body body, @Nullable Local value) {
    body.storeStatic(escaped, value);
  }

  /**
   * Says that the JDK may pass an object to the program's {@code equals}, or look it up as a key.
   */
  void compare(Body body, @Nullable Local value) {
    body.storeStatic(compared, value);
  }

  Local compared(Body body) {
    return body.loadStatic(compared);
  }

  @Nullable Local read(Body body, @Nullable Local holder, int slot) {
    return body.load(holder, contents.get(slot));
  }

  void write(Body body, @Nullable Local holder, int slot, @Nullable Local value) {
    body.store(holder, contents.get(slot), value);
    body.store(holder, added.get(slot), value);
  }

  /**
   * Says what escaping does to the program's own fields. The JDK cannot touch them, but the program
   * can through the unknown object, so all that escaped share their values with it. Reflection can
   * put anything there, and take anything out.
   */
  void exposeFields(boolean reflects) {
    List.copyOf(classes.fields().entrySet())
        .forEach(
            field -> {
              if (!field.getKey().isStatic()) {
                Local holders =
                    world.filter(escaped(world), classes.typeOf(field.getKey().owner()));
                Local values = world.load(holders, field.getValue());
                escape(world, reflects ? values : null);
                world.store(holders, field.getValue(), reflects ? unknown(world) : values);
              }
            });
  }
}
