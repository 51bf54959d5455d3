package dev.genet.internal.servlet.host;

import dev.genet.EnclaveException;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import dev.genet.internal.servlet.wire.Scope;
import dev.genet.internal.servlet.wire.Values;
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

/** The operations on sessions, and on the attributes of any {@link Scope}, during one call. */
final class State {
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

  @Nullable Object perform(Op op, Row arguments) {
    if (op == Op.SESSION) {
      return describe(request().getSession(arguments.flag(0)));
    }
    int scope = arguments.number(0);
    switch (op) {
      case SESSION_ID:
        return sessions.get(scope).getId();
      case SESSION_CREATED:
        return sessions.get(scope).getCreationTime();
      case SESSION_ACCESSED:
        return sessions.get(scope).getLastAccessedTime();
      case SESSION_INTERVAL:
        return sessions.get(scope).getMaxInactiveInterval();
      case SET_SESSION_INTERVAL:
        sessions.get(scope).setMaxInactiveInterval(arguments.number(1));
        return null;
      case IS_SESSION_NEW:
        return sessions.get(scope).isNew();
      case INVALIDATE_SESSION:
        sessions.get(scope).invalidate();
        return null;
      case ATTRIBUTE:
        return toCross(arguments.optionalText(1), get(scope, arguments.optionalText(1)));
      case ATTRIBUTE_NAMES:
        return RequestOps.toArray(names(scope));
      case SET_ATTRIBUTE:
        set(scope, arguments.optionalText(1), toStore(scope, arguments.get(2)));
        return null;
      case REMOVE_ATTRIBUTE:
        set(scope, arguments.optionalText(1), null);
        return null;
      default:
        throw new IllegalArgumentException(op.name());
    }
  }

  void releaseRequestAttributes() {
    RequestEnd.releaseThen(ofRequest);
  }

  private @Nullable Row describe(@Nullable HttpSession session) {
    if (session == null) {
      return null;
    }
    if (!sessions.contains(session)) {
      sessions.add(session);
    }
    String id = session.getId();
    return Row.of(sessions.indexOf(session), FIRST_IDS.computeIfAbsent(session, key -> id), id);
  }

  private static @Nullable Object toCross(@Nullable String name, @Nullable Object value) {
    if (value instanceof Placeholder) {
      return Row.of(((Placeholder) value).number);
    }
    if (value == null || Values.isImmutable(value)) {
      return value;
    }
    throw new EnclaveException(
        "The attribute "
            + name
            + " is a "
            + value.getClass().getName()
            + " that the host's code set. Only strings and boxed primitives enter an enclave as"
            + " attributes: have the host set what the servlet needs as one of those. [GEN723]");
  }

  private @Nullable Object toStore(int scope, @Nullable Object value) {
    if (!(value instanceof Row)) {
      return value;
    }
    Placeholder placeholder = new Placeholder(((Row) value).longNumber(0));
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
