package dev.genet.internal.wire;

import java.util.ArrayList;
import java.util.List;

/**
 * Runs the static initializers that calls depend on ahead of the first call. One that met a full
 * heap, or a caller's exhausted stack, would fail every later call as well. The few classes here
 * that have none must be loaded already when the heap is full.
 */
public final class Initializers {
  private static final String OF_BOTH =
      "wire.Pages wire.Traits codec.Ints codec.Primitive codec.Primitive$1 codec.Jdk codec.JdkCodecs"
          + " codec.Layout codec.Layout$Part codec.Budget$1 codec.Budget$Placement codec.Setup"
          + " codec.StackFrames codec.ThrowableRecipe codec.StatelessCodec codec.Inherited"
          + " codec.Constants";

  private static final String OF_HOST = "host.Exchange host.Feeding";

  private static final String OF_ENCLAVE =
      "enclave.EnclaveMain$1 enclave.Misses enclave.Reply enclave.Target$1 enclave.Worker$Stage"
          + " wire.Refusal wire.ShreddedKeys$Listing";

  private static final String OF_TRACKER =
      "ElementTables Mappings OffHeap Shape$Kind weave.ArrayAccess";

  /** What the enclave's runtime first uses in a call, for method handles and reflection. */
  private static final String OF_ENCLAVES_JDK =
      "java.lang.ClassNotFoundException java.lang.ClassValue"
          + " java.lang.ClassValue$ClassValueMap java.lang.ClassValue$Entry"
          + " java.lang.InternalError java.lang.Long$LongCache"
          + " java.lang.StackTraceElement$HashedModules java.lang.Thread$State"
          + " java.lang.invoke.ClassSpecializer$Factory$1Var java.lang.invoke.MethodHandleImpl$2"
          + " java.lang.invoke.MethodHandleImpl$ArrayAccess"
          + " java.lang.invoke.MethodHandleImpl$ArrayAccessor"
          + " java.lang.invoke.MethodHandleImpl$AsVarargsCollector"
          + " java.lang.invoke.MethodHandles$1"
          + " java.lang.invoke.VarHandleReferences$FieldInstanceReadWrite java.nio.BufferMismatch"
          + " java.nio.HeapCharBuffer java.nio.charset.CoderResult java.util.BitSet"
          + " java.util.Collections$CopiesList java.util.Spliterators"
          + " java.util.concurrent.atomic.AtomicReference"
          + " java.util.stream.IntPipeline$StatelessOp java.util.stream.MatchOps$MatchKind"
          + " java.util.stream.Nodes$SpinedNodeBuilder"
          + " java.util.stream.ReferencePipeline$StatefulOp jdk.internal.reflect.AccessorGenerator"
          + " jdk.internal.reflect.ClassDefiner jdk.internal.reflect.UnsafeFieldAccessorImpl"
          + " sun.invoke.util.ValueConversions sun.invoke.util.ValueConversions$1"
          + " sun.reflect.ReflectionFactory";

  private Initializers() {}

  public static List<String> ofHost() {
    return names("dev.genet.internal.", OF_BOTH + " " + OF_HOST);
  }

  public static List<String> ofEnclave(boolean tracksTaint) {
    List<String> names = names("dev.genet.internal.", OF_BOTH + " " + OF_ENCLAVE);
    names.addAll(names("", OF_ENCLAVES_JDK));
    if (tracksTaint) {
      names.addAll(names("dev.genet.internal.tracker.", OF_TRACKER));
    }
    return names;
  }

  public static void run(List<String> classes) {
    for (String name : classes) {
      try {
        Class.forName(name);
      } catch (ClassNotFoundException | LinkageError e) {
        // A call that needs the class reports that.
      }
    }
  }

  private static List<String> names(String prefix, String list) {
    List<String> names = new ArrayList<>();
    for (String name : list.split(" ", -1)) {
      names.add(prefix + name);
    }
    return names;
  }
}
