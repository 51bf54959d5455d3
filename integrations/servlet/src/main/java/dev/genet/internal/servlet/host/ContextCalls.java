package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.HostContext;
import jakarta.servlet.ServletContext;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers from the container's context. */
final class ContextCalls implements HostContext {
  private final ServletContext context;

  ContextCalls(ServletContext context) {
    this.context = context;
  }

  @Override
  public void log(String message) {
    context.log(message);
  }

  @Override
  public @Nullable String mimeType(String file) {
    return context.getMimeType(file);
  }

  @Override
  public String @Nullable [] resourcePaths(String path) {
    Set<String> paths = context.getResourcePaths(path);
    return paths == null ? null : paths.toArray(new String[0]);
  }

  @Override
  public @Nullable String realPath(String path) {
    return context.getRealPath(path);
  }

  @Override
  public int sessionTimeout() {
    return context.getSessionTimeout();
  }

  @Override
  public @Nullable String defaultRequestEncoding() {
    return context.getRequestCharacterEncoding();
  }

  @Override
  public @Nullable String defaultResponseEncoding() {
    return context.getResponseCharacterEncoding();
  }
}
