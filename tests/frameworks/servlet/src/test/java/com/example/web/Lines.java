package com.example.web;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.concurrent.Callable;

/** Gathers what calls return or throw, for a response's body. */
final class Lines {
  private final StringBuilder text = new StringBuilder();

  interface Action {
    void run() throws Exception;
  }

  void show(String label, Callable<?> call) {
    Object result;
    try {
      result = call.call();
    } catch (Exception e) {
      Class<?> type = e.getClass();
      while (type.getName().startsWith("org.apache.")) {
        type = type.getSuperclass();
      }
      result = type.getName() + ": " + e.getMessage();
    }
    if (result instanceof Enumeration<?> all) {
      result = Collections.list(all);
    } else if (result instanceof Object[] all) {
      result = Arrays.toString(all);
    }
    text.append(label).append(": ").append(result).append('\n');
  }

  void attempt(String label, Action action) {
    show(
        label,
        () -> {
          action.run();
          return "done";
        });
  }

  void sendTo(HttpServletResponse response) throws IOException {
    response.setContentType("text/plain;charset=UTF-8");
    response.getWriter().print(text);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
