package com.example.web;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.function.LongFunction;

/** On the host: drives a servlet in place of Genet's adapter, and answers as that never would. */
@WebServlet("/hostile")
public class Hostile extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Override
  protected void doOptions(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    PrintWriter out = response.getWriter();
    try {
      Object driver = driverOf(new Writing());
      call(
          driver,
          "init",
          make("wire.Setup", getServletConfig()),
          container((self, method, arguments) -> null),
          proxyOf("OpenCalls", (self, method, arguments) -> null));
      Object head = make("wire.Head", 1L, request, false, 0, new long[0]);
      InvocationHandler throwing =
          (self, method, arguments) -> {
            throw new Writing.OutOfStock("tea");
          };
      out.println("thrown: " + call(driver, "service", head, container(throwing)));
      InvocationHandler reentering =
          (self, method, arguments) -> {
            if (method.getName().equals("allowedMethods")) {
              out.println("nested: " + call(driver, "describe"));
              return "GET";
            }
            return null;
          };
      out.println("outer: " + call(driver, "service", head, container(reentering)));
    } catch (ReflectiveOperationException e) {
      throw new ServletException(e);
    }
  }

  private static Object driverOf(Object proxy) throws ReflectiveOperationException {
    LongFunction<Object> maker =
        handle -> {
          try {
            return genet("servlet.enclave.ServletDriver")
                .getConstructor(long.class)
                .newInstance(handle);
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        };
    return genet("host.Adapted")
        .getMethod("driver", Object.class, LongFunction.class)
        .invoke(null, proxy, maker);
  }

  private static Object container(InvocationHandler answers) throws ClassNotFoundException {
    return proxyOf("Container", answers);
  }

  private static Object proxyOf(String name, InvocationHandler answers)
      throws ClassNotFoundException {
    Class<?> type = genet("servlet.wire." + name);
    return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, answers);
  }

  private static Object make(String name, Object... arguments) throws ReflectiveOperationException {
    return genet("servlet." + name).getConstructors()[0].newInstance(arguments);
  }

  /** Returns the result, or what it threw. */
  private static Object call(Object driver, String name, Object... arguments)
      throws IllegalAccessException {
    Method method =
        Arrays.stream(driver.getClass().getMethods())
            .filter(each -> each.getName().equals(name))
            .findAny()
            .orElseThrow();
    try {
      return method.invoke(driver, arguments);
    } catch (InvocationTargetException e) {
      return e.getCause();
    }
  }

  private static Class<?> genet(String name) throws ClassNotFoundException {
    return Class.forName("dev.genet.internal." + name);
  }
}
