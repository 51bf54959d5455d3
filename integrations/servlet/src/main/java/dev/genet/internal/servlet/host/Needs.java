package dev.genet.internal.servlet.host;

/**
 * What a servlet has asked for so far, and so gets with each request. The build cannot tell, since
 * every {@code HttpServlet} can read all headers, for TRACE.
 */
final class Needs {
  volatile boolean address;
  volatile boolean headers;
  volatile boolean parameters;

  /** Whether its last request called the container. */
  volatile boolean container;

  /** With taint tracking a question to the host may be blocked, where reading the head is not. */
  void assumeAll() {
    address = true;
    headers = true;
    parameters = true;
  }
}
