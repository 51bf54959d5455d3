package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.SessionFacts;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds a context's sessions. Each is known by its first ID, which outlasts a change that the host
 * makes, and by its latest, for a filter that wraps it anew with each request.
 */
final class Sessions {
  /** A session holds its own keys. */
  private final Map<String, WeakReference<Session>> byId = new WeakHashMap<>();

  private final Context context;

  Sessions(Context context) {
    this.context = context;
  }

  @Nullable Session of(Exchange exchange, boolean create) {
    SessionFacts described = exchange.host().session(create);
    if (described == null) {
      return null;
    }

    Session session = find(described.firstId, described.id, exchange);
    session.enter(exchange, described.number);
    return session;
  }

  synchronized void rename(Session session, String id) {
    if (id.equals(session.latestId)) {
      return;
    }
    if (!session.latestId.equals(session.firstId)) {
      byId.remove(session.latestId);
    }
    session.latestId = id;
    if (!id.equals(session.firstId)) {
      register(id, session);
    }
  }

  private synchronized Session find(String firstId, String id, Exchange exchange) {
    Session session = known(firstId);
    if (session == null) {
      session = known(id);
    }
    if (session == null) {
      session = new Session(context, firstId, exchange);
      register(firstId, session);
    }
    rename(session, id);
    return session;
  }

  private @Nullable Session known(String id) {
    WeakReference<Session> known = byId.get(id);
    return known == null ? null : known.get();
  }

  private void register(String id, Session session) {
    // A put would leave an equal key in place, which nothing holds.
    byId.remove(id);
    byId.put(id, new WeakReference<>(session));
  }
}
