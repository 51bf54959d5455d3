package dev.genet.internal.servlet.wire;

import org.jspecify.annotations.Nullable;

/** The container's context, but for its attributes and the contents of its resources. */
public interface HostContext {
  void log(String message);

  @Nullable String mimeType(String file);

  String @Nullable [] resourcePaths(String path);

  @Nullable String realPath(String path);

  int sessionTimeout();

  @Nullable String defaultRequestEncoding();

  @Nullable String defaultResponseEncoding();
}
