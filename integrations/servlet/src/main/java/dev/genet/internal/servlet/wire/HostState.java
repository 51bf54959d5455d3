package dev.genet.internal.servlet.wire;

import org.jspecify.annotations.Nullable;

/** The container's sessions, and the attributes of any {@link Scope}. */
public interface HostState {
  @Nullable SessionFacts session(boolean create);

  String sessionId(int session);

  long sessionCreated(int session);

  long sessionAccessed(int session);

  int sessionInterval(int session);

  void setSessionInterval(int session, int seconds);

  boolean isSessionNew(int session);

  void invalidateSession(int session);

  Value attribute(int scope, String name);

  String[] attributeNames(int scope);

  void setAttribute(int scope, String name, Value value);

  void removeAttribute(int scope, String name);
}
