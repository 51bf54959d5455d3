package dev.genet.internal.servlet.wire;

import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletContext;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What does not change once a servlet has started, and so is sent once, with {@code init}. */
public final class Setup {
  public final String servletName;
  public final Map<String, String> servletParameters;
  public final Map<String, String> contextParameters;
  public final String contextPath;
  public final @Nullable String contextName;
  public final @Nullable String serverInfo;
  public final @Nullable String virtualServerName;
  public final int majorVersion;
  public final int minorVersion;
  public final int effectiveMajorVersion;
  public final int effectiveMinorVersion;

  public Setup(byte[] untrusted) {
    Row row = Values.readRow(Values.cursorOf(untrusted));
    servletName = row.text(0);
    servletParameters = new Pairs(row.texts(1)).toMap();
    contextParameters = new Pairs(row.texts(2)).toMap();
    contextPath = row.text(3);
    contextName = row.optionalText(4);
    serverInfo = row.optionalText(5);
    virtualServerName = row.optionalText(6);
    majorVersion = row.number(7);
    minorVersion = row.number(8);
    effectiveMajorVersion = row.number(9);
    effectiveMinorVersion = row.number(10);
  }

  public static byte[] describe(ServletConfig config) {
    ServletContext context = config.getServletContext();
    Map<String, String> ofServlet = new LinkedHashMap<>();
    for (String name : Collections.list(config.getInitParameterNames())) {
      ofServlet.put(name, config.getInitParameter(name));
    }
    Map<String, String> ofContext = new LinkedHashMap<>();
    for (String name : Collections.list(context.getInitParameterNames())) {
      ofContext.put(name, context.getInitParameter(name));
    }
    return Values.toBytes(
        Row.of(
            config.getServletName(),
            Pairs.flatten(ofServlet),
            Pairs.flatten(ofContext),
            context.getContextPath(),
            context.getServletContextName(),
            context.getServerInfo(),
            context.getVirtualServerName(),
            context.getMajorVersion(),
            context.getMinorVersion(),
            context.getEffectiveMajorVersion(),
            context.getEffectiveMinorVersion()));
  }
}
