package dev.genet.internal.enclave;

import dev.genet.internal.wire.Profiles;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stub's tie to the object on the host that it stands for. */
public final class HostObject {
  final long number;

  /** Its place in {@link Callbacks#stubs}. */
  final int stub;

  /** Those of the profiles by which it has entered. Each answer must pass all of them. */
  volatile int[] rules = {};

  /** These two are guarded by {@link Imports}. */
  long timesReceived;

  long timesReturned;

  /** For a flow: what the application has of it, and the path of each of its rules. */
  @Nullable WeakReference<Object> facade;

  volatile @Nullable Map<Integer, Profiles.Root> places;

  private final CallsToHost calls;

  HostObject(long number, int stub, CallsToHost calls) {
    this.number = number;
    this.stub = stub;
    this.calls = calls;
  }

  /**
   * The body of a stub's methods, with operands as an {@link Invoker} has them.
   *
   * @param index the method's place among the stub's
   */
  public @Nullable Object call(int index, long[] bits, @Nullable Object[] references)
      throws Throwable {
    return calls.call(this, index, bits, references);
  }

  /** The body of {@code equals}, which asks the host only of an object of the stub's own types. */
  public boolean isEqual(int index, Object self, boolean comparable, @Nullable Object other)
      throws Throwable {
    if (self == other || !comparable) {
      return self == other;
    }
    long[] result = {0};
    Object unused = call(index, result, new Object[] {self, other});
    return (result[0] & 1) != 0;
  }

  synchronized void admit(int rule) {
    for (int known : rules) {
      if (known == rule) {
        return;
      }
    }
    int[] more = Arrays.copyOf(rules, rules.length + 1);
    more[rules.length] = rule;
    rules = more;
  }
}
