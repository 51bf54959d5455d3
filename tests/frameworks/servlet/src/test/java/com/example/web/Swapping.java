package com.example.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** On the host: hands the servlet the placeholder of one attribute for another. */
@WebFilter("/shop/swapped")
public class Swapping extends HttpFilter {
  private static final long serialVersionUID = 1L;
  private static final Map<String, Object> TAKEN = new ConcurrentHashMap<>();

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    HttpSession session = request.getSession();
    switch (request.getParameter("how")) {
      case "take" -> TAKEN.put("cart", session.getAttribute("cart"));
      case "session" -> session.setAttribute("cart", TAKEN.get("cart"));
      case "name" -> session.setAttribute("other", session.getAttribute("cart"));
      case "request" -> request.setAttribute("cart", session.getAttribute("cart"));
      case "context" -> getServletContext().setAttribute("cart", session.getAttribute("cart"));
      default -> {}
    }
    chain.doFilter(
        new HttpServletRequestWrapper(request) {
          /** Keeps the first value. */
          @Override
          public void setAttribute(String name, Object value) {
            if (getAttribute(name) == null) {
              super.setAttribute(name, value);
            }
          }
        },
        response);
    getServletContext().removeAttribute("cart");
  }
}
