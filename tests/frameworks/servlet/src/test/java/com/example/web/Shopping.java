package com.example.web;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;

/** An entry class with sessions. */
@WebServlet("/shop/*")
public class Shopping extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private static final class Cart {
    final List<String> items = new ArrayList<>();
    final HttpSession owner;

    Cart(HttpSession owner) {
      this.owner = owner;
    }
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Lines lines = new Lines();
    lines.show("had one", () -> request.getSession(false) != null);
    lines.show("valid", request::isRequestedSessionIdValid);
    HttpSession session = request.getSession();
    switch (request.getPathInfo()) {
      case "/add" -> add(session, request.getParameter("item"), lines);
      case "/renew" -> lines.show("id", () -> request.changeSessionId().equals(session.getId()));
      case "/leave" -> {
        session.invalidate();
        lines.show("cart", () -> session.getAttribute("cart"));
        lines.show("has one", () -> request.getSession(false) != null);
      }
      case "/hoard" -> {
        session.setAttribute("hoard", new byte[4 << 20]);
        request.setAttribute("hoard", new byte[2 << 20]);
        getServletContext().setAttribute("hoard", new byte[2 << 20]);
      }
      case "/foreign" -> lines.show("list", () -> session.getAttribute("list"));
      case "/swapped" -> showAll(request, lines);
      default -> throw new IllegalArgumentException();
    }
    lines.show("link", () -> response.encodeURL("next"));
    lines.sendTo(response);
  }

  private void showAll(HttpServletRequest request, Lines lines) {
    HttpSession session = request.getSession();
    lines.show("session", () -> itemsOf(session.getAttribute("cart")));
    lines.show("name", () -> itemsOf(session.getAttribute("other")));
    lines.show("request", () -> itemsOf(request.getAttribute("cart")));
    lines.show("context", () -> itemsOf(getServletContext().getAttribute("cart")));
    request.setAttribute("twice", List.of("first"));
    request.setAttribute("twice", List.of("second"));
    lines.show("replaced", () -> request.getAttribute("twice"));
  }

  private static Object itemsOf(Object cart) {
    return cart instanceof Cart known ? known.items : "none";
  }

  private static void add(HttpSession session, String item, Lines lines) {
    if (session.getAttribute("cart") == null) {
      session.setAttribute("cart", new Cart(session));
      session.setMaxInactiveInterval(600);
    }
    Cart cart = (Cart) session.getAttribute("cart");
    cart.items.add(item);
    session.setAttribute("count", cart.items.size());
    lines.show("cart", () -> cart.items + " " + (cart.owner == session));
    lines.show("session", () -> session.isNew() + " " + session.getMaxInactiveInterval());
    lines.show("names", () -> new TreeSet<>(Collections.list(session.getAttributeNames())));
    lines.show("rebate", () -> session.getAttribute("rebate"));
  }
}
