package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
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
    Row answer = exchange.ask(Op.SESSION, create);
    if (answer.isNull(0)) {
      return null;
    }
    Row described = answer.row(0);
    Session session = find(described.text(1), described.text(2), exchange);
    session.enter(exchange, described.number(0));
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
