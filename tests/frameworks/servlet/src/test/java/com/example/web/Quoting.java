package com.example.web;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSessionBindingListener;
import java.io.IOException;

/** An entry class that lets a secret slip into messages, and a miss into its response. */
@WebServlet("/quote/*")
public class Quoting extends HttpServlet {
  private static final long serialVersionUID = 1L;
  private static final String SECRET = "hunter2";

  private static final class Listening implements HttpSessionBindingListener {}

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    switch (request.getPathInfo()) {
      case "/log" -> {
        log(SECRET);
        log("failed", new IOException(SECRET));
        response.getWriter().print("logged");
      }
      case "/throw" -> throw new ServletException(SECRET, new IOException(SECRET));
      case "/wrap" -> {
        try {
          request.getParameter("a");
        } catch (IllegalStateException ofContainer) {
          throw new ServletException(SECRET, ofContainer);
        }
      }
      case "/name" -> request.getSession().setAttribute(SECRET, new Listening());
      default -> streamAfterMiss(request.getParameter("class"), response);
    }
  }

  private static void streamAfterMiss(String name, HttpServletResponse response)
      throws IOException {
    String found;
    try {
      found = Class.forName(name).getName();
    } catch (Throwable anything) {
      found = "fell back";
    }
    response.getWriter().print(found);
    response.flushBuffer();
  }
}
