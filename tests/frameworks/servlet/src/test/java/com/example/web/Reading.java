package com.example.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.MultipartConfig;
import jakarta.servlet.annotation.WebInitParam;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/** An entry class that reports what it can read of a request, for any method. */
@WebServlet(
    name = "reading",
    urlPatterns = "/read/*",
    initParams = @WebInitParam(name = "colour", value = "green"))
@MultipartConfig(maxFileSize = 1 << 20)
public class Reading extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private String noteAtInit;

  @Override
  public void init() throws ServletException {
    try (InputStream note = getServletContext().getResourceAsStream("/WEB-INF/note.txt")) {
      noteAtInit = new String(note.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new ServletException(e);
    }
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    Lines lines = new Lines();
    String encoding = request.getHeader("Use-Encoding");
    if (encoding != null) {
      lines.attempt("set encoding", () -> request.setCharacterEncoding(encoding));
    }
    switch (request.getHeader("Probe")) {
      case "head" -> head(request, lines);
      case "headers" -> headers(request, lines);
      case "parameters" -> parameters(request, lines);
      case "trail" -> {
        StringBuilder trail = (StringBuilder) request.getAttribute("trail");
        if (trail == null) {
          trail = new StringBuilder();
          request.setAttribute("trail", trail);
        }
        trail.append('+');
        lines.show("trail", () -> request.getAttribute("trail"));
      }
      case "unguarded" -> request.getParameter("a");
      case "wrapping" -> wrapFailure(request);
      case "bytes" -> bytes(request, lines);
      case "text" -> text(request, lines);
      case "parts" -> parts(request, lines);
      case "context" -> context(request, lines);
      case "user" -> user(request, lines);
      case "thread" -> {
        FutureTask<byte[]> task = new FutureTask<>(() -> request.getInputStream().readAllBytes());
        new Thread(task).start();
        lines.show("body", () -> new String(task.get(), UTF_8));
      }
      default -> throw new IllegalArgumentException();
    }
    lines.sendTo(response);
  }

  private static void head(HttpServletRequest request, Lines lines) {
    lines.show("method", request::getMethod);
    lines.show("uri", request::getRequestURI);
    lines.show("url", request::getRequestURL);
    lines.show("query", request::getQueryString);
    lines.show("protocol", () -> request.getScheme() + request.getProtocol() + request.isSecure());
    lines.show("paths", () -> request.getContextPath() + " " + request.getServletPath());
    lines.show("path info", () -> request.getPathInfo() + " " + request.getPathTranslated());
    lines.show("pattern", () -> request.getHttpServletMapping().getPattern());
    lines.show("match", () -> request.getHttpServletMapping().getMappingMatch());
    lines.show("dispatcher", request::getDispatcherType);
    lines.show("server", () -> request.getServerName() + ":" + request.getServerPort());
    lines.show("local", () -> request.getLocalAddr() + ":" + request.getLocalPort());
    lines.show("remote", () -> request.getRemoteAddr() + " " + request.getRemoteHost());
    lines.show("content", () -> request.getContentType() + " " + request.getContentLength());
    lines.show("encoding", request::getCharacterEncoding);
    lines.show("async", () -> request.isAsyncSupported() || request.isAsyncStarted());
    lines.show("from a filter", () -> request.getAttribute("stamp"));
    if (request.getServletContext().getMajorVersion() >= 6) {
      lines.show("connection", () -> request.getServletConnection().getProtocol());
      lines.show("has id", () -> !request.getRequestId().isEmpty());
    }
  }

  private static void headers(HttpServletRequest request, Lines lines) {
    for (String name : Collections.list(request.getHeaderNames())) {
      lines.show(name, () -> request.getHeaders(name));
    }
    for (String name : new String[] {"TWICE", "number", "when", "absent", "from-filter"}) {
      lines.show(name, () -> request.getHeader(name));
      lines.show("as int", () -> request.getIntHeader(name));
      lines.show("as date", () -> request.getDateHeader(name));
    }
    lines.show("locales", request::getLocales);
    lines.show("locale", request::getLocale);
    lines.show("no cookies", () -> request.getCookies() == null);
    for (Cookie cookie : request.getCookies() == null ? new Cookie[0] : request.getCookies()) {
      lines.show(cookie.getName(), () -> cookie.getValue() + cookie.getPath() + cookie.getMaxAge());
    }
  }

  private static void parameters(HttpServletRequest request, Lines lines) {
    lines.show("names", request::getParameterNames);
    lines.show("a", () -> request.getParameter("a"));
    lines.show("all a", () -> request.getParameterValues("a"));
    lines.show("absent", () -> request.getParameterValues("absent"));
    lines.show("b", () -> request.getParameterMap().get("b"));
    lines.show("rest", () -> new String(request.getInputStream().readAllBytes(), ISO_8859_1));
  }

  private static void wrapFailure(HttpServletRequest request) throws ServletException {
    try {
      request.getParameter("a");
    } catch (RuntimeException e) {
      throw new ServletException("no parameters", e);
    }
  }

  private static void bytes(HttpServletRequest request, Lines lines) throws IOException {
    InputStream in = request.getInputStream();
    lines.show("first", in::read);
    lines.show("rest", () -> checksumOf(in));
    lines.show("finished", () -> request.getInputStream().isFinished());
    lines.show("then text", request::getReader);
    lines.show("then parameter", () -> request.getParameter("a"));
    lines.show("trailers", request::getTrailerFields);
    in.close();
    lines.show("after close", in::read);
  }

  private static void text(HttpServletRequest request, Lines lines) {
    lines.show("first line", () -> request.getReader().readLine());
    lines.show("then bytes", () -> request.getInputStream() != null);
    lines.show(
        "rest", () -> request.getReader().lines().collect(Collectors.joining("|")).hashCode());
  }

  private static void parts(HttpServletRequest request, Lines lines)
      throws IOException, ServletException {
    for (Part part : request.getParts()) {
      lines.show(part.getName(), () -> part.getSubmittedFileName() + " " + part.getContentType());
      lines.show("headers", () -> part.getHeaderNames() + part.getHeader("Content-Disposition"));
      lines.show("content", () -> part.getSize() + " " + checksumOf(part.getInputStream()));
    }
    lines.show("field", () -> request.getParameter("field"));
    lines.show("absent", () -> request.getPart("absent"));
    lines.attempt("delete", () -> request.getPart("file").delete());
  }

  private void context(HttpServletRequest request, Lines lines) {
    ServletContext context = request.getServletContext();
    lines.show("same", () -> context == getServletContext());
    lines.show("servlet", () -> getServletName() + " " + getInitParameter("colour"));
    lines.show("names", this::getInitParameterNames);
    lines.show("context", () -> context.getServletContextName() + context.getInitParameter("shop"));
    lines.show("server", () -> context.getServerInfo() + " " + context.getEffectiveMajorVersion());
    lines.show("note", () -> noteAtInit);
    lines.show("absent", () -> context.getResourceAsStream("/absent"));
    lines.show("paths", () -> new TreeSet<>(context.getResourcePaths("/WEB-INF/")));
    lines.show("bad path", () -> context.getResourcePaths("relative"));
    lines.show("type", () -> context.getMimeType("a.png") + " " + context.getSessionTimeout());
    StringBuilder kept = new StringBuilder();
    context.setAttribute("kept", kept);
    request.setAttribute("kept", kept);
    lines.show("kept", () -> context.getAttribute("kept") == kept);
    lines.show("kept", () -> request.getAttribute("kept") == kept);
    request.removeAttribute("kept");
    lines.show("removed", () -> request.getAttribute("kept"));
  }

  private static void user(HttpServletRequest request, Lines lines) {
    lines.show("before", request::getUserPrincipal);
    lines.attempt("wrong", () -> request.login("ada", "wrong"));
    lines.attempt("right", () -> request.login("ada", "test"));
    lines.show("user", () -> request.getRemoteUser() + request.getUserPrincipal().getName());
    lines.show("roles", () -> request.isUserInRole("clerk") + " " + request.isUserInRole("boss"));
    lines.show("type", request::getAuthType);
    lines.attempt("out", request::logout);
    lines.show("after", request::getRemoteUser);
  }

  private static String checksumOf(InputStream in) throws IOException {
    CRC32 checksum = new CRC32();
    byte[] chunk = new byte[5000];
    long size = 0;
    for (int count; (count = in.read(chunk)) >= 0; size += count) {
      checksum.update(chunk, 0, count);
    }
    return size + " bytes, " + checksum.getValue();
  }
}
