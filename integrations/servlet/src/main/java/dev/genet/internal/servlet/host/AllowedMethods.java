package dev.genet.internal.servlet.host;

import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** The Allow header that {@code HttpServlet.doOptions} would give for a servlet. */
final class AllowedMethods {
  private static final String[] HANDLERS = {"doGet", "doPatch", "doPost", "doPut", "doDelete"};

  private AllowedMethods() {}

  static String of(Servlet proxy, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    Set<String> declared = new HashSet<>();
    for (Class<?> type = proxy.getClass(); type != HttpServlet.class; type = type.getSuperclass()) {
      declared.addAll(methodsOf(type));
    }
    declared.retainAll(methodsOf(HttpServlet.class));
    StringBuilder allow = new StringBuilder();
    for (String handler : HANDLERS) {
      if (declared.contains(handler)) {
        allow.append(handler.substring(2).toUpperCase(Locale.ROOT));
        allow.append(handler.equals("doGet") ? ", HEAD, " : ", ");
      }
    }
    new Blank()
        .askOptions(
            request,
            new HttpServletResponseWrapper(response) {
              @Override
              public void setHeader(String name, String value) {
                allow.append(value);
              }
            });
    return allow.toString();
  }

  private static Set<String> methodsOf(Class<?> type) {
    Set<String> names = new HashSet<>();
    for (Method method : type.getDeclaredMethods()) {
      names.add(method.getName());
    }
    return names;
  }

  /** Shows what the container allows for any servlet: OPTIONS, and perhaps TRACE. */
  private static final class Blank extends HttpServlet {
    private static final long serialVersionUID = 1L;

    void askOptions(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException {
      doOptions(request, response);
    }
  }
}
