package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.HostState;
import dev.genet.internal.servlet.wire.Scope;
import dev.genet.internal.servlet.wire.SessionFacts;
import dev.genet.internal.servlet.wire.Value;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Answers from the sessions and the attributes of any {@link Scope}, during one call. */
final class State implements HostState {
  /** The enclave knows a session by this, since logging in changes its ID. */
  private static final Map<HttpSession, String> FIRST_IDS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final ServletContext context;
  private final @Nullable HttpServletRequest request;
  private final List<HttpSession> sessions = new ArrayList<>(0);
  private final List<Long> ofRequest = new ArrayList<>(0);

  State(ServletContext context, @Nullable HttpServletRequest request) {
    this.context = context;
    this.request = request;
  }

  @Override
  public @Nullable SessionFacts session(boolean create) {
    return describe(request().getSession(create));
  }

  @Override
  public String sessionId(int session) {
    return sessions.get(session).getId();
  }

  @Override
  public long sessionCreated(int session) {
    return sessions.get(session).getCreationTime();
  }

  @Override
  public long sessionAccessed(int session) {
    return sessions.get(session).getLastAccessedTime();
  }

  @Override
  public int sessionInterval(int session) {
    return sessions.get(session).getMaxInactiveInterval();
  }

  @Override
  public void setSessionInterval(int session, int seconds) {
    sessions.get(session).setMaxInactiveInterval(seconds);
  }

  @Override
  public boolean isSessionNew(int session) {
    return sessions.get(session).isNew();
  }

  @Override
  public void invalidateSession(int session) {
    sessions.get(session).invalidate();
  }

  @Override
  public Value attribute(int scope, String name) {
    return toCross(get(scope, name));
  }

  @Override
  public String[] attributeNames(int scope) {
    return RequestCalls.toArray(names(scope));
  }

  @Override
  public void setAttribute(int scope, String name, Value value) {
    set(scope, name, toStore(scope, value));
  }

  @Override
  public void removeAttribute(int scope, String name) {
    set(scope, name, null);
  }

  void releaseRequestAttributes() {
    RequestEnd.releaseThen(ofRequest);
  }

  private @Nullable SessionFacts describe(@Nullable HttpSession session) {
    if (session == null) {
      return null;
    }
    if (!sessions.contains(session)) {
      sessions.add(session);
    }
    String id = session.getId();
    return new SessionFacts(
        FIRST_IDS.computeIfAbsent(session, key -> id), id, sessions.indexOf(session));
  }

  private static Value toCross(@Nullable Object value) {
    if (value instanceof Placeholder) {
      return Value.inEnclave(((Placeholder) value).number);
    }
    return value == null || Value.isPlain(value) ? Value.of(value) : Value.onHost(value.getClass());
  }

  private @Nullable Object toStore(int scope, Value value) {
    if (value.number == null) {
      return value.plain();
    }
    Placeholder placeholder = new Placeholder(value.number);
    if (scope == Scope.REQUEST) {
      ofRequest.add(placeholder.number);
    }
    return placeholder;
  }

  private @Nullable Object get(int scope, @Nullable String name) {
    if (scope == Scope.REQUEST) {
      return request().getAttribute(name);
    }
    return scope == Scope.CONTEXT
        ? context.getAttribute(name)
        : sessions.get(scope).getAttribute(name);
  }

  private Enumeration<String> names(int scope) {
    if (scope == Scope.REQUEST) {
      return request().getAttributeNames();
    }
    return scope == Scope.CONTEXT
        ? context.getAttributeNames()
        : sessions.get(scope).getAttributeNames();
  }

  /** The API defines setting null as removing. */
  private void set(int scope, @Nullable String name, @Nullable Object value) {
    if (scope == Scope.REQUEST) {
      request().setAttribute(name, value);
    } else if (scope == Scope.CONTEXT) {
      // Unlike a session, a context does not tell the value that it replaces.
      Object replaced = context.getAttribute(name);
      context.setAttribute(name, value);
      if (replaced instanceof Placeholder) {
        Placeholder.release(((Placeholder) replaced).number);
      }
    } else {
      sessions.get(scope).setAttribute(name, value);
    }
  }

  private HttpServletRequest request() {
    return Objects.requireNonNull(request);
  }
}
