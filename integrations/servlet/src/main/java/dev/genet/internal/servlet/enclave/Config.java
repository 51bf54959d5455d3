package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Setup;
import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletContext;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands in for the container's configuration of a servlet. */
final class Config implements ServletConfig {
  private final Setup setup;
  private final Context context;
  private final Map<String, String> parameters;

  Config(Setup setup, Context context) {
    this.setup = setup;
    this.context = context;
    parameters = setup.servletParameters();
  }

  @Override
  public String getServletName() {
    return setup.servletName;
  }

  @Override
  public ServletContext getServletContext() {
    return context;
  }

  @Override
  public @Nullable String getInitParameter(String name) {
    return parameters.get(name);
  }

  @Override
  public Enumeration<String> getInitParameterNames() {
    return Collections.enumeration(parameters.keySet());
  }
}
