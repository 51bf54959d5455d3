package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkThread;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The call that a thread serves. The host knows the objects that it sent, so those that become
 * secret are marked only once the reply is made. Otherwise no call could bring a key.
 */
public final class Request {
  /** Whether the request's own objects are being compared with what came. */
  public boolean echoing;

  private boolean decoding;
  private @Nullable Object @Nullable [] objects;
  private @Nullable IdentityHashMap<Object, Object> index;
  private @Nullable IdentityHashMap<Object, Integer> deferred;

  /** The call in which this one nests. */
  private @Nullable Request outer;

  private boolean serving;

  private Request() {}

  public static Request current() {
    JdkThread thread = JdkThread.currentThread();
    if (thread.request instanceof Request known) {
      return known;
    }
    Request request = new Request();
    thread.request = request;
    return request;
  }

  public void begin() {
    if (serving) {
      Request nested = new Request();
      nested.outer = this;
      JdkThread.currentThread().request = nested;
      nested.begin();
      return;
    }
    serving = true;
    decoding = true;
  }

  public void admit(@Nullable Object[] decoded) {
    decoding = false;
    objects = decoded;
  }

  public void end() {
    if (deferred != null) {
      for (Map.Entry<Object, Integer> entry : deferred.entrySet()) {
        Marker.labelOwnParts(entry.getKey(), entry.getValue());
      }
    }
    decoding = false;
    echoing = false;
    objects = null;
    index = null;
    deferred = null;
    serving = false;
    if (outer != null) {
      JdkThread.currentThread().request = outer;
    }
  }

  boolean defers(Object object, int label) {
    // A string is never copied back, so it need not wait.
    if (object instanceof String) {
      return false;
    } else if (!(decoding || came(object))) {
      return outer != null && outer.defers(object, label);
    }
    if (deferred == null) {
      deferred = new IdentityHashMap<>();
    }
    deferred.put(object, label | deferred.getOrDefault(object, 0));
    return true;
  }

  private boolean came(Object object) {
    if (index == null && objects != null) {
      index = new IdentityHashMap<>();
      for (Object known : objects) {
        index.put(known, known);
      }
    }
    return index != null && index.containsKey(object);
  }
}
