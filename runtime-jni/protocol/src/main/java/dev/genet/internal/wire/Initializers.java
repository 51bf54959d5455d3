package dev.genet.internal.wire;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the static initializers that calls depend on ahead of the first call. One that met a full
 * heap, or a caller's exhausted stack, would fail every later call as well. The few classes here
 * that have none must be loaded already when the heap is full.
 */
public final class Initializers {
  /** In enclave.jar: the JDK's classes, which depend on its version, parted by spaces. */
  public static final String OF_JDK = "META-INF/genet/initialized.txt";

  private static final String OF_BOTH =
      "wire.Pages wire.Effect wire.Traits codec.Ints codec.Primitive codec.Primitive$1 codec.Jdk codec.JdkCodecs"
          + " codec.Layout codec.Layout$Part codec.Budget$1 codec.Budget$Placement codec.Setup"
          + " codec.StackFrames codec.ThrowableRecipe codec.StatelessCodec codec.Inherited"
          + " codec.Constants codec.SharedStatics channel.Failure";

  private static final String OF_HOST =
      "host.Responder host.FollowUp host.SharedInput host.Turns host.Turns$Keys host.Monitors host.PollWatch"
          + " host.PolledInput host.TurnOfCall host.TurnOfCall$Taken wire.ThreadSafety";

  private static final String OF_ENCLAVE =
      "enclave.EnclaveMain$1 enclave.Misses enclave.Reply wire.Operands enclave.LaneThread$Stage"
          + " enclave.HostCall channel.DeferredInterrupt channel.Activity"
          + " wire.Refusal wire.ShreddedKeys$Listing";

  private static final String OF_TRACKER =
      "ElementTables Mappings OffHeap Shape$Kind weave.ArrayAccess";

  private Initializers() {}

  public static List<String> ofHost() {
    return names("dev.genet.internal.", OF_BOTH + " " + OF_HOST);
  }

  public static List<String> ofEnclave(boolean tracksTaint) {
    List<String> names = names("dev.genet.internal.", OF_BOTH + " " + OF_ENCLAVE);
    if (tracksTaint) {
      names.addAll(names("dev.genet.internal.tracker.", OF_TRACKER));
    }
    return names;
  }

  /** Takes the contents of {@link #OF_JDK}. */
  public static List<String> ofJdk(byte[] list) {
    return names("", new String(list, StandardCharsets.UTF_8));
  }

  public static void run(List<String> classes) {
    ClassLoader own = Initializers.class.getClassLoader();
    for (String name : classes) {
      try {
        Class.forName(name, true, own != null ? own : ClassLoader.getSystemClassLoader());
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
