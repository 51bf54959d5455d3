package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes values and cells, and knows which values have escaped. */
final class Values {
  static final Type OBJECT = Type.getType(Object.class);

  /** What a cell of one declared type does to the values that it is offered. */
  interface Filter {
    /** Null for a value that the type cannot hold. */
    @Nullable Value pass(Value value);

    /** Stands for all that may come from outside. */
    Value widest();
  }

  private int count;

  final Value nothing = new Value.Null(count++);
  final Value anyPrimitive = new Value.Primitive(count++, null);

  private final Solver solver;
  private final Map<Integer, Value> constants = new HashMap<>();
  private final Map<Type, Value> arrays = new HashMap<>();
  private final Map<ClassInfo, Value> allEscaped = new HashMap<>();
  private final Map<ClassInfo, Value.Instance> instances = new HashMap<>();
  private final Map<Type, Filter> filters = new HashMap<>();
  private final Map<Value, Cell> cellsOfOne = new HashMap<>();
  private final Map<Type, Cell> unknown = new HashMap<>();

  /** By each of their supertypes. */
  private final Map<ClassInfo, Cell> made = new HashMap<>();

  private final Map<ClassInfo, Cell> escaped = new HashMap<>();
  private final Filter none = filterOf(value -> value, anyPrimitive);

  Values(Solver solver) {
    this.solver = solver;
  }

  void later(Runnable step) {
    solver.later(step);
  }

  Value constant(int value) {
    return constants.computeIfAbsent(value, key -> new Value.Primitive(count++, key));
  }

  Value array(Type type) {
    return arrays.computeIfAbsent(
        type, key -> new Value.Array(count++, Type.getType(type.getDescriptor().substring(1))));
  }

  Value.Instance instanceOf(ClassInfo type) {
    Value.Instance known = instances.get(type);
    if (known == null) {
      known = new Value.Instance(count++, type);
      instances.put(type, known);
      register(known, made);
    }
    return known;
  }

  Closure closure(
      List<ClassInfo> interfaces, MethodInfo maker, Lambda lambda, List<Cell> captured) {
    Closure closure = new Closure(count++, interfaces, maker, lambda, captured);
    register(closure, made);
    return closure;
  }

  Cell newCell(Type declared) {
    return new Cell(this, filters.computeIfAbsent(declared, this::filterFor));
  }

  /** For values that have passed a filter already. */
  Cell newCell() {
    return new Cell(this, none);
  }

  /** Shared, so nothing may be added to it. */
  Cell cellOf(Value value) {
    return cellsOfOne.computeIfAbsent(
        value,
        key -> {
          Cell cell = newCell();
          cell.add(value);
          return cell;
        });
  }

  /** Takes what {@link Assumptions#fixedResultOf} returns. */
  @Nullable Cell cellOfFixed(@Nullable Object fixed) {
    return fixed == null
        ? null
        : fixed == Assumptions.NULL ? cellOf(nothing) : cellOfConstant(fixed);
  }

  /** Takes a constant of a class file. */
  Cell cellOfConstant(Object constant) {
    if (constant instanceof Integer number) {
      return cellOf(constant(number));
    } else if (constant instanceof String) {
      return cellOf(instanceOf(solver.program.get("java/lang/String")));
    } else if (constant instanceof Type type && type.getSort() != Type.METHOD) {
      return cellOf(instanceOf(solver.program.get("java/lang/Class")));
    } else if (constant instanceof ConstantDynamic dynamic) {
      return unknown(Type.getType(dynamic.getDescriptor()));
    }
    return constant instanceof Number ? cellOf(anyPrimitive) : unknown(OBJECT);
  }

  /** Shared, so nothing may be added to it. */
  Cell unknown(Type declared) {
    return unknown.computeIfAbsent(
        declared,
        key -> {
          Cell cell = newCell(declared);
          cell.addUnknown();
          return cell;
        });
  }

  void escape(Value value) {
    if (value instanceof Value.Instance instance && !instance.hasEscaped) {
      instance.hasEscaped = true;
      register(instance, escaped);
    }
  }

  /** Every instance of the type's subtypes escapes as soon as it is made. */
  void escapeAll(ClassInfo type) {
    made.computeIfAbsent(type, key -> newCell()).escape();
  }

  void whenAnyEscaped(ClassInfo type, Runnable action) {
    escaped.computeIfAbsent(type, key -> newCell()).whenFilled(action);
  }

  void forEachEscaped(ClassInfo type, Consumer<Value.Instance> observer) {
    escaped
        .computeIfAbsent(type, key -> newCell())
        .forEach(value -> observer.accept((Value.Instance) value));
  }

  /** A type that covers the common subtypes of both, or null if they can have none. */
  static @Nullable ClassInfo meet(ClassInfo bound, ClassInfo wanted) {
    if (bound.supertypes().contains(wanted)) {
      return bound;
    } else if (wanted.supertypes().contains(bound)) {
      return wanted;
    } else if (bound.has(Opcodes.ACC_FINAL) || wanted.has(Opcodes.ACC_FINAL)) {
      return null;
    }
    return bound.isInterface() || wanted.isInterface() ? wanted : null;
  }

  private void register(Value.Instance instance, Map<ClassInfo, Cell> byType) {
    for (ClassInfo parent : instance.supertypes()) {
      byType.computeIfAbsent(parent, key -> newCell()).add(instance);
    }
  }

  Value escapedOf(ClassInfo bound) {
    return allEscaped.computeIfAbsent(bound, key -> new Value.Escaped(count++, bound));
  }

  /** Lambdas box and unbox on the way, so a primitive may meet a reference's cell, and back. */
  private Filter filterFor(Type declared) {
    if (declared.getSort() < Type.ARRAY) {
      return filterOf(
          value -> value instanceof Value.Primitive ? value : anyPrimitive, anyPrimitive);
    } else if (declared.getSort() == Type.ARRAY) {
      Value array = array(declared);
      return filterOf(
          value -> value == nothing ? value : value instanceof Value.Instance ? null : array,
          array);
    }
    ClassInfo type = solver.program.classOf(declared);
    if (type == null) {
      return filterOf(value -> value == nothing ? value : null, nothing);
    }
    Value widest = escapedOf(type);
    Value anyArray = holdsArrays(type) ? array(Type.getType(Object[].class)) : null;
    return filterOf(
        value -> {
          if (value instanceof Value.Instance instance) {
            return instance.isA(type) ? value : null;
          } else if (value instanceof Value.Escaped all) {
            ClassInfo both = all == widest ? type : meet(all.bound, type);
            return both == null ? null : both == type ? widest : value;
          }
          return value == nothing ? value : value instanceof Value.Array ? anyArray : widest;
        },
        widest);
  }

  static boolean holdsArrays(ClassInfo type) {
    return switch (type.name()) {
      case "java/lang/Object", "java/lang/Cloneable", "java/io/Serializable" -> true;
      default -> false;
    };
  }

  private static Filter filterOf(Function<Value, @Nullable Value> pass, Value widest) {
    return new Filter() {
      @Override
      public @Nullable Value pass(Value value) {
        return pass.apply(value);
      }

      @Override
      public Value widest() {
        return widest;
      }
    };
  }
}
