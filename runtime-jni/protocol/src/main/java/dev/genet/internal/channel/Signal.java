package dev.genet.internal.channel;

/** What a message means, with its contents. */
public enum Signal {
  /** To the enclave, first of all: the table's checksum, the output charsets, the settings. */
  HELLO,
  /** To the host: the enclave takes calls. */
  READY,
  /** On a call lane: another host thread has it now. Its name, and whether it is a daemon. */
  ASSIGN,
  /** Empty, on an idle lane: the thread that called on it has ended, so its partner ends too. */
  END,
  /** To the enclave: the method's number and its arguments. */
  CALL(Role.REQUEST),
  /** A call without objects, in short: the method's number, any handle, and the primitives. */
  BARE_CALL(Role.REQUEST),
  /** To the host: a call of one of its objects. */
  CALLBACK(Role.REQUEST),
  /** The handles in the next request or reply. */
  HANDLES,
  /** The result, and changes to the arguments. Empty for null and no changes. */
  RETURNED(Role.REPLY),
  /** The exception, and changes to the arguments. */
  THREW(Role.REPLY),
  /** One of Genet's own exceptions, which refers to nothing in the call. */
  REFUSED(Role.REPLY),
  /** The reply that needs no codec, to any request: a {@link Failure}. */
  FAILED(Role.REPLY),
  /** To the host: the stream's number and bytes for it. Waiting for it keeps output in order. */
  PRINT(Role.REQUEST),
  /** To the host: a request for its logging, as {@code LogRequest} lists them. */
  LOG(Role.REQUEST),
  /** Empty, on an idle call lane: does its thread hold a lock or a thread-local? */
  HAS_STATE(Role.REQUEST),
  /** The reply to a request that is no call. */
  ANSWER(Role.REPLY),
  /** On the control lane: a lane, and how many {@link Interrupts} have been forwarded for it. */
  INTERRUPT,
  /** On the control lane: handles that the sender has dropped, each with how often it crossed. */
  RELEASE,
  /** To the enclave: find the stubs that it has dropped. To the host: it has looked. */
  COLLECT,
  /** To the enclave: what do its threads do? To the host: the {@link Activity} of each. */
  SURVEY,
  /** To the enclave: are you there, and {@link Flags#LEVELS_CHANGED} or 0? To the host: yes. */
  PING,
  /** To the enclave: show your threads. To the host: one of them, or nothing after the last. */
  THREAD_DUMP,
  /** To the host: the threads announced by {@link Flags#THREADS_STARTED} have ended. */
  THREADS_ENDED,
  /** To the enclave: run shutdown hooks, and go on serving. To the host: they have ended. */
  RUN_HOOKS,
  /** To the host: like {@link Flags#HAS_HOOKS}. */
  HAS_HOOKS,
  /** To the enclave: run shutdown hooks and exit. */
  STOP,
  /**
   * Before {@link #READY}, to the host: a request for the key service. To the enclave: its answer.
   */
  PROVISION;

  /** A signal's place in the nesting of calls. */
  public enum Role {
    /** The sender waits for a reply. */
    REQUEST,
    /** It ends the innermost request. */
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
}
