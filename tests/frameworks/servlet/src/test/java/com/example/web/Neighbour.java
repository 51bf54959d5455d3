package com.example.web;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;

/** On the host: shares sessions with the enclave's servlets, and dispatches to them. */
@WebServlet("/host/*")
public class Neighbour extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    switch (request.getPathInfo()) {
      case "/rebate" -> {
        request.getSession().setAttribute("rebate", 0.25);
        request.getSession().setAttribute("list", new ArrayList<>());
        response.getWriter().print(request.getSession().getAttribute("count"));
      }
      case "/cart" -> response.getWriter().print(request.getSession().getAttribute("cart"));
      case "/renew" -> request.changeSessionId();
      case "/forward" -> request.getRequestDispatcher("/read/on?a=2").forward(request, response);
      case "/include" -> {
        response.getWriter().print("[");
        request.getRequestDispatcher("/read/in?a=2").include(request, response);
        response.getWriter().print("]");
      }
      case "/twice" -> {
        request.getRequestDispatcher("/read/first").include(request, response);
        request.getRequestDispatcher("/read/second").include(request, response);
      }
      case "/threads" ->
          Thread.getAllStackTraces().keySet().stream()
              .map(Thread::getName)
              .filter(name -> name.startsWith("genet-"))
              .sorted()
              .forEach(response.getWriter()::println);
      default -> throw new IllegalArgumentException();
    }
  }
}
