package dev.genet.internal.servlet.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpSession;
import jakarta.servlet.http.HttpSessionBindingListener;
import java.lang.ref.WeakReference;
import java.util.Enumeration;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Stands in for the container's session. All its requests share one, since servlets lock it. */
final class Session implements HttpSession {
  private static final Map<String, WeakReference<Session>> IN_USE = new WeakHashMap<>();

  private final Context context;

  /** Holds this session's place in the weak map. */
  private String key = "";

  /** For threads that the servlet hands the session to. */
  private volatile Exchange latest;

  private Session(Context context, Exchange exchange) {
    this.context = context;
    latest = exchange;
  }

  static @Nullable Session of(Exchange exchange, Context context, boolean create) {
    Row answer = exchange.ask(Op.SESSION, create);
    if (answer.isNull(0)) {
      return null;
    }
    String id = answer.row(0).text(1);
    Session session;
    synchronized (IN_USE) {
      WeakReference<Session> known = IN_USE.get(keyOf(context, id));
      session = known == null ? null : known.get();
      if (session == null) {
        session = new Session(context, exchange);
        session.registerAs(id);
      }
    }
    exchange.meet(session, answer.row(0).number(0));
    session.latest = exchange;
    return session;
  }

  void registerAs(String id) {
    synchronized (IN_USE) {
      IN_USE.remove(key);
      key = keyOf(context, id);
      // A put would leave an equal key in place, which nothing holds.
      IN_USE.remove(key);
      IN_USE.put(key, new WeakReference<>(this));
    }
  }

  @Override
  public String getId() {
    return ask(Op.SESSION_ID).text(0);
  }

  @Override
  public long getCreationTime() {
    return ask(Op.SESSION_CREATED).longNumber(0);
  }

  @Override
  public long getLastAccessedTime() {
    return ask(Op.SESSION_ACCESSED).longNumber(0);
  }

  @Override
  public int getMaxInactiveInterval() {
    return ask(Op.SESSION_INTERVAL).number(0);
  }

  @Override
  public void setMaxInactiveInterval(int seconds) {
    Exchange exchange = exchange();
    exchange.ask(Op.SET_SESSION_INTERVAL, numberIn(exchange), seconds);
  }

  @Override
  public boolean isNew() {
    return ask(Op.IS_SESSION_NEW).flag(0);
  }

  @Override
  public void invalidate() {
    ask(Op.INVALIDATE_SESSION);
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
              + name
              + " is an HttpSessionBindingListener, which the container cannot notify in an enclave."
              + " Store a value that is none, and use an HttpSessionListener on the host.");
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

  private static String keyOf(Context context, String id) {
    return context.getContextPath() + ' ' + id;
  }

  private Row ask(Op op) {
    Exchange exchange = exchange();
    return exchange.ask(op, numberIn(exchange));
  }

  private Attributes attributes() {
    Exchange exchange = exchange();
    return new Attributes(exchange, numberIn(exchange));
  }

  private Exchange exchange() {
    Exchange current = Exchange.current();
    return current != null && current.numberOf(this) != null ? current : latest;
  }

  private int numberIn(Exchange exchange) {
    Integer number = exchange.numberOf(this);
    if (number == null) {
      throw new EnclaveException(
          "In an enclave, a session works only during a request that has called getSession for"
              + " it. Keep its attributes instead of the session.");
    }
    return number;
  }
}
