package dev.genet.internal.channel;

/** What a message means, with its contents. */
public enum Signal {
  /** To the enclave, first of all: the table's checksum, the output charsets, the settings. */
  HELLO,
  /** To the host: the enclave takes calls. */
  READY,
  /** On a call lane: another host thread has it now. Its name, and whether it is a daemon. */
  ASSIGN,
  /** On a call lane: the method's number and its arguments. */
  CALL(Role.REQUEST),
  /** A call without arguments, in short: the method's number, and any receiver's handle. */
  BARE_CALL(Role.REQUEST),
  /** On a call lane: the handles in the next callback or reply. */
  HANDLES,
  /** On a call lane: a callback's method, which argument it is, and its own arguments. */
  CALLBACK,
  /** On a call lane: the result, and changes to the arguments. Empty for null and no changes. */
  RETURNED(Role.REPLY),
  /** On a call lane: the exception, and changes to the arguments. */
  THREW(Role.REPLY),
  /** On a call lane: one of Genet's own exceptions, which refers to nothing in the call. */
  REFUSED(Role.REPLY),
  /** On a call lane or the console lane: the stream's number and bytes for it. */
  PRINT(Role.QUESTION),
  /** The answer to {@link #PRINT}. Waiting for it keeps all output in the program's order. */
  PRINTED,
  /** Like {@link #PRINT}, but queued behind the call's callbacks, and not answered. */
  PRINT_LATER,
  /** To the enclave: the lane, and the number of the call on it to interrupt. */
  INTERRUPT,
  /** To the enclave: pairs of a handle and the times that the host had received it. */
  RELEASE,
  /** To the enclave: are all its threads blocked? To the host: the answer. */
  ALL_BLOCKED,
  /** To the host: the threads announced by {@link Flags#THREADS_STARTED} have ended. */
  THREADS_ENDED,
  /** To the enclave: run shutdown hooks and exit. */
  STOP,
  /** On a call lane, during a call: data between a driver and its feed. */
  BATCH,
  /** To the host: a {@link #BATCH}, whose answer is the feed's next. */
  BATCH_THEN_NEXT(Role.QUESTION),
  /** To the host: a {@link #BATCH}, whose answer is an empty one. */
  BATCH_THEN_RECEIPT(Role.QUESTION),
  /** To the enclave, in place of an answer: the feed has failed. */
  FEED_FAILED,
  /**
   * Before {@link #READY}, to the host: a request for the key service. To the enclave: its answer.
   */
  PROVISION;

  /** A signal's place in the course of a call. */
  public enum Role {
    /** It begins a call. */
    REQUEST,
    /** The enclave waits for the host's answer. */
    QUESTION,
    /** It ends a call. */
    REPLY,
    OTHER
  }

  public final Role role;

  Signal() {
    this(Role.OTHER);
  }

  Signal(Role role) {
    this.role = role;
  }

  public boolean isBatch() {
    return this == BATCH || this == BATCH_THEN_NEXT || this == BATCH_THEN_RECEIPT;
  }
}
