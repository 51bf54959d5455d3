package dev.genet.internal.flow;

import java.util.Arrays;

/** Serves a port with one of its own side's flows. Whatever the other side passes is untrusted. */
public abstract class FlowAdapter {
  /** The origin of a flow that left otherwise than as the result of an entry method. */
  public static final String ELSEWHERE = "elsewhere";

  public final Object flow;

  /** The JDK's type that it serves. */
  public final Class<?> type;

  private volatile String[] origins = {};

  FlowAdapter(Object flow, Class<?> type) {
    this.flow = flow;
    this.type = type;
  }

  /** Where a profile takes flows back, its rule has such a step for each origin that it permits. */
  public static String labelOf(String origin) {
    return "[from " + origin + "]";
  }

  /** In the enclave: the entry methods whose result the flow was. */
  public final String[] origins() {
    return origins.clone();
  }

  public final synchronized void addOrigin(String entryMethod) {
    for (String known : origins) {
      if (known.equals(entryMethod)) {
        return;
      }
    }
    String[] more = Arrays.copyOf(origins, origins.length + 1);
    more[origins.length] = entryMethod;
    origins = more;
  }
}
