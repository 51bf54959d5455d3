package dev.genet.internal.codec;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** On the host: {@link Links} that also know the state in which each object last crossed. */
public final class HostLinks extends Links {
  private final @Nullable SharedObjects shared;
  private boolean anyCrossedAgain;

  public HostLinks(
      @Nullable HostLinks outer, int level, Encoder sent, @Nullable SharedObjects shared) {
    super(outer, level, shared != null ? shared.graph : SharedObjects.graphOf(sent));
    this.shared = shared;
  }

  /** Whether the reply's changes are no longer those against the request. */
  public boolean anyCrossedAgain() {
    return anyCrossedAgain;
  }

  /** While a linked message is dealt with, the host's changes do reach a callee that polls. */
  public void pausePolling(boolean paused) {
    for (HostLinks call = this; call != null; call = (HostLinks) call.outer) {
      if (call.shared != null) {
        call.shared.pausePolling(paused);
      }
    }
  }

  /** Null for an attached object whose message was never built. */
  @Nullable State agreedOn(Link link) {
    Links call = link.agreed == null ? callAt(link.level) : null;
    return call == null ? link.agreed : State.of(call.request.node(link.number));
  }

  void agree(Link link, State state) {
    link.agreed = state;
    HostLinks call = (HostLinks) callAt(link.level);
    if (call != null) {
      call.anyCrossedAgain = true;
      if (call.shared != null) {
        call.shared.agree(Objects.requireNonNull(link.get()), state);
      }
    }
  }
}
