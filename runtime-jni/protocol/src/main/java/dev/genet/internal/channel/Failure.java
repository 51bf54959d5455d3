package dev.genet.internal.channel;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Message;
import org.jspecify.annotations.Nullable;

/** Why a side could not answer a request. Sending that takes no memory, and little stack. */
public final class Failure {
  private static final int OTHER = 0;
  private static final int STACK = 1;
  private static final int MEMORY = 2;

  private static final Message[] MESSAGES = {of(OTHER), of(STACK), of(MEMORY)};

  private Failure() {}

  /** The contents of a {@link Signal#FAILED}. */
  public static Message messageFor(@Nullable Throwable cause) {
    return MESSAGES[
        cause instanceof StackOverflowError
            ? STACK
            : cause instanceof OutOfMemoryError ? MEMORY : OTHER];
  }

  /** Throws if this reply is a {@link Signal#FAILED}. {@code sender} begins the message. */
  public static void throwIfFailed(Delivery untrusted, String sender) {
    if (untrusted.signal != Signal.FAILED) {
      return;
    }
    int cause = untrusted.message.size() == 1 ? untrusted.message.pageAt(0)[0] : OTHER;
    if (cause == STACK) {
      throw new StackOverflowError(sender + " ran out of stack in a call [GEN657]");
    } else if (cause == MEMORY) {
      throw new OutOfMemoryError(sender + " ran out of memory in a call [GEN657]");
    }
    throw new EnclaveException(sender + " failed while it answered a call. [GEN657]");
  }

  private static Message of(int cause) {
    return new Message(1).putByte(cause);
  }
}
