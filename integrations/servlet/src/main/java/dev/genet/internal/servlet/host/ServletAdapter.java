package dev.genet.internal.servlet.host;

import dev.genet.EnclaveException;
import dev.genet.internal.host.Adapted;
import dev.genet.internal.servlet.enclave.ServletDriver;
import dev.genet.internal.servlet.wire.Setup;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What a servlet's proxy does when its container calls it: the servlet's life, and its restarts.
 */
public final class ServletAdapter {
  private final Servlet proxy;
  private final ServedCalls calls = new ServedCalls();
  private volatile @Nullable ServletConfig config;

  /** Null unless the servlet is initialized. It may belong to an enclave that has ended. */
  private volatile @Nullable ServletDriver running;

  private boolean inService;

  public ServletAdapter(Servlet proxy) {
    this.proxy = proxy;
  }

  public synchronized void init(ServletConfig given) throws ServletException {
    config = given;
    if (!Adapted.isAlive(proxy)) {
      remake();
    }
    start();
    if (!inService) {
      inService = true;
      Undeployment.servletStarted();
    }
  }

  public void service(ServletRequest anyRequest, ServletResponse anyResponse)
      throws IOException, ServletException {
    if (!(anyRequest instanceof HttpServletRequest && anyResponse instanceof HttpServletResponse)) {
      throw new ServletException("A servlet in an enclave serves only HTTP requests.");
    }
    HttpServletResponse response = (HttpServletResponse) anyResponse;
    ServletDriver driver = running;
    if (driver == null || !Adapted.isAlive(proxy)) {
      try {
        driver = restart();
      } catch (ServletException | RuntimeException e) {
        answerUnavailable(response, "could not start again", e);
        return;
      }
    }

    try {
      ServletCall.serve(proxy, driver, calls, config(), (HttpServletRequest) anyRequest, response);
    } catch (EnclaveException e) {
      // Only an exception makes the container break off a response that has begun.
      if ((running == driver && Adapted.isAlive(proxy)) || response.isCommitted()) {
        throw e;
      }
      response.reset();
      answerUnavailable(response, "lost its enclave, and starts again with the next request", e);
    }
  }

  public synchronized void destroy() {
    ServletDriver driver = running;
    running = null;
    try {
      if (driver != null && Adapted.isAlive(proxy)) {
        ServletCall.withoutRequest(config(), driver::destroy);
      }
    } catch (IOException | ServletException e) {
      throw new IllegalStateException(e);
    } finally {
      if (inService) {
        inService = false;
        Undeployment.servletEnded(config().getServletContext());
      }
    }
  }

  public @Nullable ServletConfig getServletConfig() {
    return config;
  }

  /** GenericServlet's reads a field that a proxy never sets. */
  public String getServletName() {
    return config().getServletName();
  }

  public @Nullable String getServletInfo() {
    return Adapted.driver(proxy, ServletDriver::new).describe();
  }

  private synchronized ServletDriver restart() throws ServletException {
    ServletDriver driver = running;
    if (driver != null && Adapted.isAlive(proxy)) {
      return driver;
    }
    if (!inService) {
      throw new ServletException("The servlet has not been initialized, or was destroyed.");
    }
    running = null;
    remake();
    return start();
  }

  private void remake() throws ServletException {
    Adapted.reconstruct(proxy);
    PostConstruction.repeat(proxy);
  }

  private ServletDriver start() throws ServletException {
    ServletDriver driver = Adapted.driver(proxy, ServletDriver::new);
    try {
      ServletCall.withoutRequest(
          config(),
          container -> {
            boolean tracksTaint = driver.init(new Setup(config()), container, calls);
            if (tracksTaint) {
              calls.needs.assumeAll();
            }
          });
    } catch (IOException e) {
      throw new ServletException(e);
    }
    running = driver;
    return driver;
  }

  /** An UnavailableException would have Tomcat turn requests away for a second or more. */
  private void answerUnavailable(HttpServletResponse response, String what, Exception cause)
      throws IOException {
    config().getServletContext().log("The servlet " + getServletName() + " " + what + ".", cause);
    response.setIntHeader("Retry-After", 1);
    response.sendError(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
  }

  private ServletConfig config() {
    ServletConfig given = config;
    if (given == null) {
      throw new IllegalStateException("The servlet has not been initialized. Call init first.");
    }
    return given;
  }
}
