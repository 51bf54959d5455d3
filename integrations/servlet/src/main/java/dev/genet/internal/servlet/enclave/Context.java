package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Scope;
import dev.genet.internal.servlet.wire.Setup;
import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.Secrecy;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Stands in for the container's context. It reaches the host through the thread's current call. */
final class Context extends ContextRefusals {
  private static final Map<String, Context> BY_PATH = new ConcurrentHashMap<>();

  final Sessions sessions = new Sessions(this);
  private final Holder holder = Holder.of(this);
  private volatile Setup setup;

  private Context(Setup setup) {
    this.setup = setup;
  }

  /** The servlets of an application share one, since they may lock it. */
  static Context of(Setup setup) {
    Context context =
        BY_PATH.computeIfAbsent(
            setup.virtualServerName + ' ' + setup.contextPath, path -> new Context(setup));
    context.setup = setup;
    return context;
  }

  @Override
  public String getContextPath() {
    return setup.contextPath;
  }

  @Override
  public @Nullable String getServletContextName() {
    return setup.contextName;
  }

  @Override
  public @Nullable String getServerInfo() {
    return setup.serverInfo;
  }

  @Override
  public @Nullable String getVirtualServerName() {
    return setup.virtualServerName;
  }

  @Override
  public int getMajorVersion() {
    return setup.majorVersion;
  }

  @Override
  public int getMinorVersion() {
    return setup.minorVersion;
  }

  @Override
  public int getEffectiveMajorVersion() {
    return setup.effectiveMajorVersion;
  }

  @Override
  public int getEffectiveMinorVersion() {
    return setup.effectiveMinorVersion;
  }

  @Override
  public @Nullable String getInitParameter(String name) {
    return setup.contextParameters().get(Objects.requireNonNull(name));
  }

  @Override
  public Enumeration<String> getInitParameterNames() {
    return Collections.enumeration(setup.contextParameters().keySet());
  }

  @Override
  public ClassLoader getClassLoader() {
    return Context.class.getClassLoader();
  }

  @Override
  public int getSessionTimeout() {
    return exchange().host().sessionTimeout();
  }

  @Override
  public @Nullable String getRequestCharacterEncoding() {
    return exchange().host().defaultRequestEncoding();
  }

  @Override
  public @Nullable String getResponseCharacterEncoding() {
    return exchange().host().defaultResponseEncoding();
  }

  @Override
  public @Nullable String getMimeType(String file) {
    return exchange().host().mimeType(file);
  }

  @Override
  public @Nullable String getRealPath(String path) {
    return exchange().host().realPath(path);
  }

  @Override
  public @Nullable Set<String> getResourcePaths(String path) {
    String[] paths = exchange().host().resourcePaths(path);
    return paths == null ? null : new LinkedHashSet<>(Arrays.asList(paths));
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String path) {
    int stream = exchange().host().openResource(path);
    return stream < 0 ? null : new HostStream(exchange(), stream);
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    return attributes().get(name);
  }

  @Override
  public Enumeration<String> getAttributeNames() {
    return attributes().enumerate();
  }

  @Override
  public void setAttribute(String name, @Nullable Object value) {
    attributes().set(name, value);
  }

  @Override
  public void removeAttribute(String name) {
    attributes().remove(name);
  }

  @Override
  public void log(String message) {
    Exchange current = Exchange.current();
    // Standard error withholds it, and tells the host so. Taint tracking checks it either way.
    if (current == null || (Redaction.isWithholding() && !Secrecy.isOn())) {
      System.err.println(message);
    } else {
      current.host().log(message);
    }
  }

  @Override
  public void log(String message, @Nullable Throwable thrown) {
    StringWriter entry = new StringWriter().append(message);
    if (thrown != null && Redaction.isWithholding()) {
      entry.append('\n').append(Redaction.describe(thrown));
    } else if (thrown != null) {
      thrown.printStackTrace(new PrintWriter(entry.append('\n')));
    }
    log(entry.toString());
  }

  // Only javax.servlet has this one.

  public void log(Exception thrown, String message) {
    log(message, thrown);
  }

  private Attributes attributes() {
    return new Attributes(exchange(), Scope.CONTEXT, holder);
  }

  private static Exchange exchange() {
    return Exchange.requireCurrent("this method of the ServletContext");
  }
}
