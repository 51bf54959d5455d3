import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.util.*;

/** Foreign memory, and calls of the C library in both directions. */
public class Foreign {
  static class Inside {
    private static final StructLayout POINT = MemoryLayout.structLayout(JAVA_INT.withName("x"), JAVA_INT.withName("y"));

    String memory(byte[] given) {
      VarHandle y = POINT.arrayElementVarHandle(MemoryLayout.PathElement.groupElement("y"));
      MemorySegment points;
      String read;
      try (Arena arena = Arena.ofShared()) {
        points = arena.allocate(POINT, 4);
        for (long i = 0; i < 4; i++) y.set(points, 0L, i, (int) (i * i));
        y.getAndAdd(points, 0L, 0L, 7);
        MemorySegment.ofArray(given).set(JAVA_SHORT_UNALIGNED, 1, (short) 258);
        read = Arrays.toString(points.toArray(JAVA_INT)) + points.asSlice(8).asByteBuffer().get(4)
            + arena.allocateFrom("text").getString(1) + arena.allocateFrom(JAVA_DOUBLE, 1.5).get(JAVA_DOUBLE, 0);
      }
      try {
        return read + points.get(JAVA_INT, 0);
      } catch (IllegalStateException closed) {
        return read + closed.getMessage();
      }
    }

    private static MethodHandle function(String name, FunctionDescriptor type) {
      return Linker.nativeLinker().downcallHandle(Linker.nativeLinker().defaultLookup().findOrThrow(name), type);
    }

    private static int compare(MemorySegment one, MemorySegment other) {
      return Integer.compare(one.get(JAVA_INT, 0), other.get(JAVA_INT, 0));
    }

    String calls(String text, int[] numbers) throws Throwable {
      try (Arena arena = Arena.ofConfined()) {
        long length = (long) function("strlen", FunctionDescriptor.of(JAVA_LONG, ADDRESS)).invokeExact(arena.allocateFrom(text));
        MemorySegment quotient = (MemorySegment) function("div", FunctionDescriptor.of(POINT, JAVA_INT, JAVA_INT)).invoke(arena, 7, 2);
        FunctionDescriptor order = FunctionDescriptor.of(JAVA_INT, ADDRESS.withTargetLayout(JAVA_INT), ADDRESS.withTargetLayout(JAVA_INT));
        MethodHandle compare = MethodHandles.lookup().findStatic(Inside.class, "compare", order.toMethodType());
        MemorySegment array = arena.allocateFrom(JAVA_INT, numbers);
        function("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS))
            .invokeExact(array, (long) numbers.length, 4L, Linker.nativeLinker().upcallStub(compare, order, arena));
        return length + Arrays.toString(quotient.toArray(JAVA_INT)) + Arrays.toString(array.toArray(JAVA_INT));
      }
    }
  }

  public static void main(String[] arguments) throws Throwable {
    byte[] bytes = new byte[4];
    System.out.println(new Inside().memory(bytes) + Arrays.toString(bytes));
    System.out.println(new Inside().calls("seven", new int[] {3, 1, 2}));
  }
}
