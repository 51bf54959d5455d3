package dev.genet.internal.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The frames of a stack trace, with their modules where the JDK has modules. */
final class StackFrames {
  private static final @Nullable Method MODULE =
      Jdk.optionalMethod(StackTraceElement.class, "getModuleName");
  private static final @Nullable Constructor<?> WITH_MODULE =
      Arrays.stream(StackTraceElement.class.getConstructors())
          .filter(constructor -> constructor.getParameterCount() == 7)
          .findFirst()
          .orElse(null);

  private StackFrames() {}

  static void write(StackTraceElement frame, NodeWriter out) throws ReflectiveOperationException {
    out.data()
        .putText(MODULE == null ? null : (String) MODULE.invoke(frame))
        .putText(frame.getClassName())
        .putText(frame.getMethodName())
        .putText(frame.getFileName())
        .putInt(frame.getLineNumber());
  }

  static StackTraceElement read(Node in) throws ReflectiveOperationException {
    String module = in.data.getOptionalText();
    String owner = in.data.getText();
    String method = in.data.getText();
    String file = in.data.getOptionalText();
    int line = in.data.getInt();
    return WITH_MODULE == null
        ? new StackTraceElement(owner, method, file, line)
        : (StackTraceElement)
            WITH_MODULE.newInstance(null, module, null, owner, method, file, line);
  }
}
