package com.example.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.ServletException;
import jakarta.servlet.UnavailableException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;

/** An entry class that answers in the way that its path names. */
@WebServlet("/write/*")
public class Writing extends HttpServlet {
  private static final long serialVersionUID = 1L;

  /** An application's own exception. */
  public static final class OutOfStock extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutOfStock(String item) {
      super(item);
    }
  }

  @Override
  protected long getLastModified(HttpServletRequest request) {
    return "/dated".equals(request.getPathInfo()) ? 1_000_000_000_000L : -1;
  }

  @Override
  protected void doPut(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    request.getInputStream().transferTo(response.getOutputStream());
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    String given = request.getParameter("v");
    Lines lines = new Lines();
    switch (request.getPathInfo()) {
      case "/nothing", "/dated" -> {}
      case "/headers" -> headers(response, lines);
      case "/cookies" -> cookies(request, response, lines);
      case "/user-text" -> {
        response.setHeader("Echo", given);
        lines.attempt("cookie", () -> response.addCookie(new Cookie("echo", given)));
        lines.sendTo(response);
      }
      case "/encoding" -> {
        response.setContentType("text/plain; charset=" + given);
        PrintWriter out = response.getWriter();
        response.setCharacterEncoding("UTF-16");
        out.printf("%s é 日本 😀", response.getCharacterEncoding());
      }
      case "/text" -> {
        response.setCharacterEncoding("UTF-8");
        for (int i = Integer.parseInt(given); i > 0; i--) {
          response.getWriter().print("é😀".toCharArray());
        }
      }
      case "/bytes" -> bytes(response, Long.parseLong(given));
      case "/both" -> {
        OutputStream out = response.getOutputStream();
        lines.show("writer", response::getWriter);
        out.write(lines.toString().getBytes(UTF_8));
      }
      case "/reset" -> reset(response, lines);
      case "/committed" -> committed(response, lines);
      case "/length" -> {
        response.setContentLength(3);
        response.getOutputStream().print("abc");
        response.setHeader("Too", "late");
      }
      case "/closed" -> {
        response.getWriter().append("before").close();
        response.getWriter().print("after");
      }
      case "/trailers" -> {
        response.setTrailerFields(() -> Map.of("sum", lines.toString().strip()));
        response.getWriter().print("body");
        lines.show("late", () -> 42);
      }
      case "/error" -> {
        response.getWriter().print("dropped");
        response.sendError(418, given);
        response.getWriter().print("dropped too");
      }
      case "/redirect" -> response.sendRedirect(response.encodeRedirectURL(given));
      case "/moved" -> {
        if (getServletContext().getMajorVersion() >= 6) {
          response.sendRedirect(given, 308);
        }
      }
      case "/throw" -> {
        response.setHeader("Before", "the exception");
        fail(given);
      }
      case "/endless" -> endless(response);
      default -> throw new IllegalArgumentException();
    }
  }

  /** Nothing calls this, so it is shredded. The answer to OPTIONS must not miss it. */
  private void unused() {}

  private static void headers(HttpServletResponse response, Lines lines) throws IOException {
    response.setStatus(201);
    response.setHeader("One", "replaced");
    response.setHeader("one", "1");
    response.addHeader("Two", "a");
    response.addIntHeader("Two", 2);
    response.addHeader("None", null);
    response.setDateHeader("Expires", 86_400_000L);
    response.addDateHeader("Expires", 0);
    response.setLocale(Locale.CANADA_FRENCH);
    lines.show("status", response::getStatus);
    lines.show("names", response::getHeaderNames);
    lines.show("two", () -> response.getHeader("TWO") + response.getHeaders("two"));
    lines.show("has", () -> response.containsHeader("one") + " " + response.containsHeader("no"));
    lines.show("locale", () -> response.getLocale() + " " + response.getContentType());
    lines.sendTo(response);
  }

  private static void cookies(HttpServletRequest request, HttpServletResponse response, Lines lines)
      throws IOException {
    response.addCookie(new Cookie("bare", "1"));
    Cookie full = new Cookie("full", "2");
    full.setDomain("Example.org");
    full.setPath("/shop");
    full.setMaxAge(0);
    full.setSecure(true);
    full.setHttpOnly(true);
    if (request.getServletContext().getMajorVersion() >= 6) {
      full.setAttribute("SameSite", "Strict");
    }
    response.addCookie(full);
    lines.attempt("bad value", () -> response.addCookie(new Cookie("bad", "a;b")));
    lines.show("bad name", () -> new Cookie("a b", ""));
    lines.sendTo(response);
  }

  private static void bytes(HttpServletResponse response, long size) throws IOException {
    OutputStream out = response.getOutputStream();
    byte[] chunk = new byte[100_000];
    for (int i = 0; i < chunk.length; i++) {
      chunk[i] = (byte) (i % 251);
    }
    out.write('>');
    for (long left = size - 1; left > 0; left -= chunk.length) {
      out.write(chunk, 0, (int) Math.min(left, chunk.length));
    }
  }

  private static void reset(HttpServletResponse response, Lines lines) throws IOException {
    response.setBufferSize(100_000);
    response.setHeader("Dropped", "yes");
    response.setTrailerFields(() -> Map.of("dropped", "too"));
    response.getOutputStream().write(new byte[70_000]);
    lines.show("committed", () -> response.isCommitted() + " " + response.getBufferSize());
    lines.attempt("resize", () -> response.setBufferSize(200_000));
    response.reset();
    response.getWriter().print("dropped");
    response.resetBuffer();
    response.getWriter().print(lines);
  }

  private static void committed(HttpServletResponse response, Lines lines) throws IOException {
    response.getWriter().println("sent");
    response.flushBuffer();
    response.setStatus(500);
    lines.show("committed", () -> response.isCommitted() + " " + response.getStatus());
    lines.attempt("reset", response::reset);
    lines.attempt("error", () -> response.sendError(404));
    lines.attempt("redirect", () -> response.sendRedirect("/"));
    lines.show("trouble", () -> response.getWriter().checkError());
    response.getWriter().print(lines);
  }

  private static void fail(String how) throws IOException, ServletException {
    switch (how) {
      case "servlet" -> throw new ServletException("outer", new OutOfStock("inner"));
      case "io" -> throw new IOException("disk");
      case "error" -> throw new AssertionError("broken");
      case "unavailable" -> throw new UnavailableException("resting", 1);
      default -> throw new OutOfStock(how);
    }
  }

  private void endless(HttpServletResponse response) {
    try {
      while (true) {
        response.getOutputStream().println("tick");
        response.getOutputStream().flush();
      }
    } catch (IOException gone) {
      log("the client of " + getServletContext().getContextPath() + " has gone");
    }
  }
}
