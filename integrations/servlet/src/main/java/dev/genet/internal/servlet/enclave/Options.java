package dev.genet.internal.servlet.enclave;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/**
 * Replaces {@code HttpServlet.doOptions}. The original lists the servlet's methods, some of which
 * are shredded, and Tomcat's reaches into its connector to learn whether TRACE is allowed.
 */
public final class Options {
  private Options() {}

  public static void doOptions(
      HttpServlet servlet, HttpServletRequest request, HttpServletResponse response) {
    Exchange exchange = Exchange.requireCurrent("HttpServlet.doOptions");
    response.setHeader("Allow", exchange.host().allowedMethods());
  }
}
