package com.example.web;

import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;

/** On the host: passes requests to {@link Brief}, and tells what was read of them, and when. */
@WebServlet("/crossings")
public class Crossings extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private final Brief brief = new Brief();

  @Override
  public void init() throws ServletException {
    brief.init(getServletConfig());
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    Set<String> seen = new TreeSet<>();
    ServletRequest watched = watched(HttpServletRequest.class, request, seen);
    brief.service(watched, watched(HttpServletResponse.class, response, seen));
    response.getWriter().println(response.getHeaders("X-Answer") + " " + seen);
  }

  @Override
  public void destroy() {
    brief.destroy();
  }

  /** Not a wrapper, which Genet would send nothing ahead for. */
  private static <T> T watched(Class<T> type, T real, Set<String> seen) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              if (Arrays.toString(new Throwable().getStackTrace()).contains("HostCalls")) {
                seen.add("callback");
              }
              if (method.getName().equals("getHeaderNames")) {
                seen.add("headers");
              }
              return method.invoke(real, arguments);
            }));
  }
}
