package dev.genet.internal.servlet.wire;

import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletContext;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What does not change once a servlet has started, and so is sent once, with {@code init}. */
public final class Setup {
  public final String servletName;

  public final String contextPath;
  public final @Nullable String contextName;
  public final @Nullable String serverInfo;
  public final @Nullable String virtualServerName;
  public final int majorVersion;
  public final int minorVersion;
  public final int effectiveMajorVersion;
  public final int effectiveMinorVersion;

  /** Both as {@link Pairs}. */
  private final String[] ofServlet;

  private final String[] ofContext;

  public Setup(ServletConfig config) {
    ServletContext context = config.getServletContext();
    servletName = config.getServletName();
    ofServlet = flatten(config.getInitParameterNames(), config::getInitParameter);
    ofContext = flatten(context.getInitParameterNames(), context::getInitParameter);
    contextPath = context.getContextPath();
    contextName = context.getServletContextName();
    serverInfo = context.getServerInfo();
    virtualServerName = context.getVirtualServerName();
    majorVersion = context.getMajorVersion();
    minorVersion = context.getMinorVersion();
    effectiveMajorVersion = context.getEffectiveMajorVersion();
    effectiveMinorVersion = context.getEffectiveMinorVersion();
  }

  public Map<String, String> servletParameters() {
    return new Pairs(ofServlet).toMap();
  }

  public Map<String, String> contextParameters() {
    return new Pairs(ofContext).toMap();
  }

  private static String[] flatten(Enumeration<String> names, UnaryOperator<String> values) {
    Map<String, String> all = new LinkedHashMap<>();
    for (String name : Collections.list(names)) {
      all.put(name, values.apply(name));
    }
    return Pairs.flatten(all);
  }
}
