package com.example.flows;

import static com.example.flows.Cases.clean;
import static com.example.flows.Cases.leaks;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;

/** The flows that bytecode does not show. */
@SuppressWarnings("UnnecessaryAsync")
final class HiddenCases {
  private static final VarHandle LEFT;
  private static final VarHandle ELEMENTS = MethodHandles.arrayElementVarHandle(int[].class);
  private static final MethodHandle SECOND;
  private static final MethodHandle NUMBER;
  private static final ByteBuffer DIRECT = ByteBuffer.allocateDirect(1024);

  static final class Cell implements Cloneable {
    int left;
    int right;

    Cell(int left, int right) {
      this.left = left;
      this.right = right;
    }

    @Override
    public Cell clone() throws CloneNotSupportedException {
      return (Cell) super.clone();
    }
  }

  static {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      LEFT = lookup.findVarHandle(Cell.class, "left", int.class);
      SECOND =
          lookup.findStatic(
              HiddenCases.class, "second", MethodType.methodType(int.class, int.class, int.class));
      NUMBER = lookup.findStaticGetter(Cases.class, "number", int.class);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private HiddenCases() {}

  static void add() {
    memory();
    reflection();
  }

  @SuppressWarnings("UnusedVariable")
  static int second(int first, int second) {
    return second;
  }

  private static void memory() {
    leaks("a cloned field", () -> new Cell(Cases.number, 1).clone().left);
    clean("the cloned field beside it", () -> new Cell(Cases.number, 1).clone().right);
    leaks("a VarHandle's read", () -> (int) LEFT.getVolatile(new Cell(Cases.number, 1)));
    leaks(
        "a VarHandle's write",
        () -> {
          Cell cell = new Cell(0, 1);
          LEFT.compareAndSet(cell, 0, Cases.number);
          return cell.left;
        });
    clean(
        "a VarHandle's overwrite",
        () -> {
          Cell cell = new Cell(Cases.number, 1);
          LEFT.set(cell, 2);
          return cell.left;
        });
    leaks(
        "a VarHandle's element",
        () -> {
          int[] array = new int[4];
          ELEMENTS.setRelease(array, 1, Cases.number);
          return array[1];
        });
    leaks(
        "an atomic sum",
        () -> {
          AtomicLong sum = new AtomicLong();
          sum.addAndGet(Cases.wide);
          return sum.get();
        });
    leaks("an atomic exchange", () -> new AtomicReference<Object>(Cases.number).getAndSet(1));
    leaks("a weak reference", () -> new WeakReference<Object>(Cases.number).get());
    leaks(
        "a weak reference as a supplier",
        () -> ((Supplier<Object>) new WeakReference<Object>(Cases.number)::get).get());
    leaks("a heap buffer", () -> ByteBuffer.allocate(16).putLong(3, Cases.wide).array()[5]);
    leaks("a direct buffer", () -> DIRECT.putInt(8, Cases.number).get(11));
    clean("the direct byte beside it", () -> DIRECT.putInt(8, Cases.number).get(12));
    leaks("a copy through a direct buffer", () -> throughDirect()[100]);
    clean("the copied byte beside it", () -> throughDirect()[101]);
    leaks("Unsafe", () -> unsafe("getInt", new Cell(Cases.number, 1), "left"));
    clean("Unsafe beside it", () -> unsafe("getInt", new Cell(Cases.number, 1), "right"));
  }

  private static void reflection() {
    leaks(
        "a reflective read of a source", () -> Cases.class.getDeclaredField("number").getInt(null));
    leaks(
        "a reflective write",
        () -> {
          Cell cell = new Cell(0, 1);
          Cell.class.getDeclaredField("left").set(cell, Cases.number);
          return cell.left;
        });
    leaks(
        "a reflective call",
        () ->
            HiddenCases.class
                .getDeclaredMethod("second", int.class, int.class)
                .invoke(null, 1, Cases.number));
    clean(
        "a reflective call that ignores it",
        () ->
            HiddenCases.class
                .getDeclaredMethod("second", int.class, int.class)
                .invoke(null, Cases.number, 1));
    leaks(
        "a reflective constructor",
        () ->
            Cell.class
                .getDeclaredConstructor(int.class, int.class)
                .newInstance(Cases.number, 1)
                .left);
    clean(
        "its other argument",
        () ->
            Cell.class
                .getDeclaredConstructor(int.class, int.class)
                .newInstance(Cases.number, 1)
                .right);
    leaks(
        "a reflective element",
        () -> {
          long[] array = new long[2];
          Array.set(array, 1, Cases.wide);
          return Array.get(array, 1);
        });
    clean(
        "the fields that reflection lists",
        () ->
            Arrays.stream(Cell.class.getDeclaredFields())
                .map(Field::getName)
                .sorted()
                .toList()
                .toString());
    leaks("a method handle", () -> call(MethodHandles.insertArguments(SECOND, 0, 1), Cases.number));
    clean(
        "a method handle that ignores it",
        () -> call(MethodHandles.insertArguments(SECOND, 1, 1), Cases.number));
    leaks(
        "a bound argument", () -> call(MethodHandles.insertArguments(SECOND, 1, Cases.number), 1));
    leaks("a getter of a source", () -> call(MethodHandles.dropArguments(NUMBER, 0, int.class), 1));
    leaks("a proxy", () -> proxy().applyAsInt(1, Cases.number));
    clean("a proxy that ignores it", () -> proxy().applyAsInt(Cases.number, 1));
  }

  private static byte[] throughDirect() {
    byte[] copy = new byte[256];
    DIRECT.put(200, LibraryCases.mixed()).get(200, copy);
    return copy;
  }

  private static Object unsafe(String accessor, Cell cell, String field)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object offset =
        type.getMethod("objectFieldOffset", Field.class)
            .invoke(instance.get(null), Cell.class.getDeclaredField(field));
    return type.getMethod(accessor, Object.class, long.class)
        .invoke(instance.get(null), cell, offset);
  }

  private static int call(MethodHandle handle, int argument) {
    try {
      return (int) handle.invokeExact(argument);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static IntBinaryOperator proxy() {
    return (IntBinaryOperator)
        Proxy.newProxyInstance(
            HiddenCases.class.getClassLoader(),
            new Class<?>[] {IntBinaryOperator.class},
            (proxy, method, arguments) -> arguments[1]);
  }
}
