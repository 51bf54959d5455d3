import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.security.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import javax.crypto.*;
import javax.crypto.spec.*;

/** Each way carries a secret once, and once a number that is none. */
public class Leaks {
  static class Inside {
    private static final ScopedValue<Integer> BOUND = ScopedValue.newInstance();
    private final int secret = Integer.parseInt("42");

    record Pair(int first, int second) {}

    Object through(String way, boolean isSecret) throws Throwable {
      int value = isSecret ? secret : 42;
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment memory = arena.allocate(JAVA_LONG, 16);
        switch (way) {
          case "pattern":
            return switch ((Object) new Pair(value, 1)) {
              case Pair(int first, _) -> first;
              default -> 0;
            };
          case "reversed":
            return new ArrayList<>(List.of(1, value)).reversed().getFirst();
          case "gatherer":
            return Stream.of(1, value).gather(Gatherers.scan(() -> 0, Integer::sum)).toList().getLast();
          case "scoped":
            return ScopedValue.where(BOUND, value).call(BOUND::get);
          case "virtual":
            try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
              return threads.submit(() -> {
                int held = value + 1;
                Thread.sleep(5);
                return held;
              }).get();
            }
          case "segment":
            memory.set(JAVA_INT, 4, value);
            return memory.get(JAVA_BYTE, 4);
          case "heap":
            byte[] bytes = new byte[8];
            MemorySegment.ofArray(bytes).set(JAVA_INT_UNALIGNED, 1, value);
            return bytes[1];
          case "fill":
            return memory.fill((byte) value).toArray(JAVA_INT)[20];
          case "copy":
            return memory.copyFrom(MemorySegment.ofArray(new int[] {value})).getString(0);
          case "result":
            return (int) function("abs", FunctionDescriptor.of(JAVA_INT, JAVA_INT)).invokeExact(value);
          case "written":
            function("memcpy", FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_LONG))
                .invokeExact(memory, arena.allocateFrom(JAVA_INT, value), 4L);
            return memory.get(JAVA_INT, 0);
          case "derived":
            return KDF.getInstance("HKDF-SHA256")
                .deriveData(HKDFParameterSpec.ofExtract().addIKM(new byte[] {(byte) value}).thenExpand(null, 8));
          default:
            Signature signature = Signature.getInstance("ML-DSA");
            signature.initSign(KeyPairGenerator.getInstance("ML-DSA").generateKeyPair().getPrivate());
            signature.update((byte) value);
            return signature.sign();
        }
      }
    }

    private static MethodHandle function(String name, FunctionDescriptor type) {
      return Linker.nativeLinker().downcallHandle(Linker.nativeLinker().defaultLookup().findOrThrow(name), type);
    }
  }

  public static void main(String[] ways) throws Throwable {
    Inside inside = new Inside();
    for (String way : ways) {
      inside.through(way, false);
      try {
        inside.through(way, true);
        System.out.println(way + " leaks");
      } catch (RuntimeException e) {
        System.out.println(way + ": " + e.getMessage());
      }
    }
  }
}
