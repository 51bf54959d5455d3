package dev.genet.internal.servlet.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.shield.Redaction;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpSession;
import jakarta.servlet.http.HttpSessionBindingListener;
import java.lang.ref.WeakReference;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/** Stands in for the container's session. All its requests share one, since servlets lock it. */
final class Session implements HttpSession {
  // These hold this session's places in the weak map of its Sessions.
  final String firstId;
  String latestId;

  private final Context context;
  private final Holder holder = Holder.of(this);

  /** For threads that the servlet hands the session to. Weak, since it holds a call's buffers. */
  private volatile WeakReference<Exchange> latest;

  Session(Context context, String firstId, Exchange exchange) {
    this.context = context;
    this.firstId = firstId;
    latestId = firstId;
    latest = new WeakReference<>(exchange);
  }

  void enter(Exchange exchange, int number) {
    exchange.meet(this, number);
    latest = new WeakReference<>(exchange);
  }

  @Override
  public String getId() {
    Exchange exchange = exchange();
    int number = numberIn(exchange);
    return exchange.host().sessionId(number);
  }

  @Override
  public long getCreationTime() {
    Exchange exchange = exchange();
    int number = numberIn(exchange);
    return exchange.host().sessionCreated(number);
  }

  @Override
  public long getLastAccessedTime() {
    Exchange exchange = exchange();
    int number = numberIn(exchange);
    return exchange.host().sessionAccessed(number);
  }

  @Override
  public int getMaxInactiveInterval() {
    Exchange exchange = exchange();
    int number = numberIn(exchange);
    return exchange.host().sessionInterval(number);
  }

  @Override
  public void setMaxInactiveInterval(int seconds) {
    Exchange exchange = exchange();
    int number = numberIn(exchange);
    exchange.host().setSessionInterval(number, seconds);
  }

  @Override
  public boolean isNew() {
    Exchange exchange = exchange();
    int number = numberIn(exchange);
    return exchange.host().isSessionNew(number);
  }

  @Override
  public void invalidate() {
    Exchange exchange = exchange();
    int number = numberIn(exchange);
    exchange.host().invalidateSession(number);
    holder.dropAll();
  }

  @Override
  public ServletContext getServletContext() {
    return context;
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    return attributes().get(name);
  }

  @Override
  public Enumeration<String> getAttributeNames() {
    return attributes().enumerate();
  }

  @Override
  public void setAttribute(String name, @Nullable Object value) {
    if (value instanceof HttpSessionBindingListener) {
      throw new EnclaveException(
          "The session attribute "
              + Redaction.quote(name)
              + " is an HttpSessionBindingListener, which the container cannot notify in an enclave."
              + " Store a value that is none, and use an HttpSessionListener on the host. [GEN720]");
    }
    attributes().set(name, value);
  }

  @Override
  public void removeAttribute(String name) {
    attributes().remove(name);
  }

  // Only javax.servlet has the next four.

  public @Nullable Object getValue(String name) {
    return getAttribute(name);
  }

  public String[] getValueNames() {
    return attributes().names();
  }

  public void putValue(String name, @Nullable Object value) {
    setAttribute(name, value);
  }

  public void removeValue(String name) {
    removeAttribute(name);
  }

  private Attributes attributes() {
    Exchange exchange = exchange();
    return new Attributes(exchange, numberIn(exchange), holder);
  }

  private Exchange exchange() {
    Exchange current = Exchange.current();
    Exchange exchange = current != null && current.numberOf(this) != null ? current : latest.get();
    if (exchange == null) {
      throw outsideRequest();
    }
    return exchange;
  }

  private int numberIn(Exchange exchange) {
    Integer number = exchange.numberOf(this);
    if (number == null) {
      throw outsideRequest();
    }
    return number;
  }

  private static EnclaveException outsideRequest() {
    return new EnclaveException(
        "In an enclave, a session works only during a request that has called getSession for"
            + " it. Keep its attributes instead of the session. [GEN721]");
  }
}
