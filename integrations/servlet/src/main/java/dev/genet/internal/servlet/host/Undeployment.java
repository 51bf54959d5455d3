package dev.genet.internal.servlet.host;

import dev.genet.internal.host.Gate;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextAttributeListener;
import jakarta.servlet.annotation.WebListener;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Stops the enclaves of a web application's own class loader when the application ends. Those of a
 * program that embeds the container may have other users, and end with that program.
 *
 * <p>It listens for nothing. Tomcat disposes of such listeners after all servlets, filters and
 * context listeners, which may all still need the enclave.
 */
@WebListener
public final class Undeployment implements ServletContextAttributeListener {
  private static final AtomicBoolean IS_INSTALLED = new AtomicBoolean();
  private static final AtomicInteger SERVLETS = new AtomicInteger();

  @jakarta.annotation.PostConstruct
  @javax.annotation.PostConstruct
  public void applicationStarted() {
    IS_INSTALLED.set(true);
  }

  @jakarta.annotation.PreDestroy
  @javax.annotation.PreDestroy
  public void applicationEnded() {
    Gate.stopAll(Thread.currentThread().getContextClassLoader());
  }

  static void servletStarted() {
    SERVLETS.incrementAndGet();
  }

  /** Where the container reads no annotations, the last servlet's end must do. */
  static void servletEnded(ServletContext context) {
    if (SERVLETS.decrementAndGet() == 0 && !IS_INSTALLED.get()) {
      Gate.stopAll(context.getClassLoader());
    }
  }
}
