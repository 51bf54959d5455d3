package dev.genet.internal.servlet.host;

import jakarta.servlet.ServletRequestEvent;
import jakarta.servlet.ServletRequestListener;
import jakarta.servlet.annotation.WebListener;
import java.util.ArrayList;
import java.util.List;

/**
 * Frees the enclave's values of a request's attributes when the request ends, so that they last
 * through includes, forwards and error pages.
 */
@WebListener
public final class RequestEnd implements ServletRequestListener {
  /** Of JDK types, since an asynchronous request leaves it behind in the container's thread. */
  private static final ThreadLocal<List<Long>> NUMBERS = new ThreadLocal<>();

  @Override
  public void requestInitialized(ServletRequestEvent event) {
    requestDestroyed(event);
    NUMBERS.set(new ArrayList<>(0));
  }

  @Override
  public void requestDestroyed(ServletRequestEvent event) {
    List<Long> numbers = NUMBERS.get();
    if (numbers != null) {
      NUMBERS.remove();
      numbers.forEach(Placeholder::release);
    }
  }

  /** Or at once, where the container announced no request on this thread. */
  static void releaseThen(List<Long> numbers) {
    List<Long> ofRequest = numbers.isEmpty() ? null : NUMBERS.get();
    if (ofRequest == null) {
      numbers.forEach(Placeholder::release);
    } else {
      ofRequest.addAll(numbers);
    }
  }
}
