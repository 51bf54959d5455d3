package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.ServletContext;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operations on a context, but for its attributes and the contents of its resources. */
final class ContextOps {
  private ContextOps() {}

  static @Nullable Object perform(Op op, Row arguments, ServletContext context) {
    switch (op) {
      case LOG:
        context.log(arguments.optionalText(0));
        return null;
      case MIME_TYPE:
        return context.getMimeType(arguments.optionalText(0));
      case RESOURCE_PATHS:
        Set<String> paths = context.getResourcePaths(arguments.optionalText(0));
        return paths == null ? null : paths.toArray(new String[0]);
      case REAL_PATH:
        return context.getRealPath(arguments.optionalText(0));
      case SESSION_TIMEOUT:
        return context.getSessionTimeout();
      case DEFAULT_REQUEST_ENCODING:
        return context.getRequestCharacterEncoding();
      case DEFAULT_RESPONSE_ENCODING:
        return context.getResponseCharacterEncoding();
      default:
        throw new IllegalArgumentException(op.name());
    }
  }
}
