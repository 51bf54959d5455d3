package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Head;
import dev.genet.internal.servlet.wire.PartFacts;
import dev.genet.internal.servlet.wire.Scope;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import jakarta.servlet.http.HttpUpgradeHandler;
import jakarta.servlet.http.Part;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Stands in for the container's request. */
final class Request extends RequestFacts {
  private final Exchange exchange;

  private final Context context;

  private final Parameters parameters;
  private final RequestBody body;
  private final Attributes attributes;

  private @Nullable List<Part> parts;

  Request(Exchange exchange, Head head, Context context) {
    super(exchange, head);
    this.exchange = exchange;
    this.context = context;

    parameters = new Parameters(exchange, head);
    body = new RequestBody(exchange, head);
    attributes = new Attributes(exchange, Scope.REQUEST, Holder.ofRequest(head.identity));
  }

  @Override
  public ServletContext getServletContext() {
    return context;
  }

  @Override
  public @Nullable String getParameter(String name) {
    return parameters.first(name);
  }

  @Override
  public String @Nullable [] getParameterValues(String name) {
    return parameters.values(name);
  }

  @Override
  public Enumeration<String> getParameterNames() {
    return Collections.enumeration(parameters.names());
  }

  @Override
  public Map<String, String[]> getParameterMap() {
    return parameters.map();
  }

  @Override
  public @Nullable String getCharacterEncoding() {
    return exchange.host().requestEncoding();
  }

  @Override
  public void setCharacterEncoding(String name) throws UnsupportedEncodingException {
    body.setEncoding(name);
  }

  @Override
  public ServletInputStream getInputStream() throws IOException {
    return body.stream();
  }

  @Override
  public BufferedReader getReader() throws IOException {
    return body.reader();
  }

  @Override
  public Collection<Part> getParts() throws IOException, ServletException {
    if (parts == null) {
      PartFacts[] descriptions;
      try {
        descriptions = exchange.host().parts();
      } catch (ExecutionException e) {
        throw Exchange.unwrap(e);
      }
      List<Part> all = new ArrayList<>();
      for (int i = 0; i < descriptions.length; i++) {
        all.add(new UploadedPart(exchange, i, descriptions[i]));
      }
      parts = all;
    }
    return parts;
  }

  @Override
  public @Nullable Part getPart(String name) throws IOException, ServletException {
    for (Part part : getParts()) {
      if (name.equals(part.getName())) {
        return part;
      }
    }
    return null;
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    return attributes.get(name);
  }

  @Override
  public Enumeration<String> getAttributeNames() {
    return attributes.enumerate();
  }

  @Override
  public void setAttribute(String name, @Nullable Object value) {
    attributes.set(name, value);
  }

  @Override
  public void removeAttribute(String name) {
    attributes.remove(name);
  }

  @Override
  public @Nullable HttpSession getSession() {
    return getSession(true);
  }

  @Override
  public @Nullable HttpSession getSession(boolean create) {
    return context.sessions.of(exchange, create);
  }

  @Override
  public String changeSessionId() {
    Session session = context.sessions.of(exchange, false);
    String id = exchange.host().changeSessionId();
    if (session != null) {
      context.sessions.rename(session, id);
    }
    return id;
  }

  @Override
  public @Nullable String getRequestedSessionId() {
    return exchange.host().requestedSessionId();
  }

  @Override
  public boolean isRequestedSessionIdValid() {
    return exchange.host().isSessionIdValid();
  }

  @Override
  public boolean isRequestedSessionIdFromCookie() {
    return exchange.host().isSessionIdFromCookie();
  }

  @Override
  public boolean isRequestedSessionIdFromURL() {
    return exchange.host().isSessionIdFromUrl();
  }

  @Override
  public @Nullable String getAuthType() {
    String type = exchange.host().authType();
    for (String constant : new String[] {BASIC_AUTH, FORM_AUTH, CLIENT_CERT_AUTH, DIGEST_AUTH}) {
      if (constant.equals(type)) {
        // The API promises these very instances.
        return constant;
      }
    }
    return type;
  }

  @Override
  public @Nullable String getRemoteUser() {
    return exchange.host().remoteUser();
  }

  @Override
  public @Nullable Principal getUserPrincipal() {
    String name = exchange.host().principal();
    return name == null ? null : new User(name);
  }

  @Override
  public boolean isUserInRole(String role) {
    return exchange.host().isInRole(role);
  }

  @Override
  public boolean authenticate(HttpServletResponse response) throws IOException, ServletException {
    try {
      return exchange.host().authenticate();
    } catch (ExecutionException e) {
      throw Exchange.unwrap(e);
    }
  }

  @Override
  public void login(String name, String password) throws ServletException {
    try {
      exchange.host().logIn(name, password);
    } catch (ExecutionException e) {
      throw Exchange.unwrap(e);
    }
  }

  @Override
  public void logout() throws ServletException {
    try {
      exchange.host().logOut();
    } catch (ExecutionException e) {
      throw Exchange.unwrap(e);
    }
  }

  @Override
  public boolean isAsyncSupported() {
    return false;
  }

  @Override
  public boolean isAsyncStarted() {
    return false;
  }

  @Override
  public AsyncContext startAsync() {
    throw Unsupported.call("ServletRequest.startAsync");
  }

  @Override
  public AsyncContext startAsync(ServletRequest request, ServletResponse response) {
    throw Unsupported.call("ServletRequest.startAsync");
  }

  @Override
  public AsyncContext getAsyncContext() {
    throw Unsupported.call("ServletRequest.getAsyncContext");
  }

  @Override
  public RequestDispatcher getRequestDispatcher(String path) {
    throw Unsupported.call("ServletRequest.getRequestDispatcher");
  }

  @Override
  public <T extends HttpUpgradeHandler> T upgrade(Class<T> handler) {
    throw Unsupported.call("HttpServletRequest.upgrade");
  }

  // Only javax.servlet has the next two.

  public boolean isRequestedSessionIdFromUrl() {
    return isRequestedSessionIdFromURL();
  }

  public @Nullable String getRealPath(String path) {
    return context.getRealPath(path);
  }
}
