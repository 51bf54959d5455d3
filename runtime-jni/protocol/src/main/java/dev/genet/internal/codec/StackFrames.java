package dev.genet.internal.codec;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** The frames of a stack trace, with their modules where the JDK has modules. */
final class StackFrames {
  private static final @Nullable Method MODULE =
      Jdk.optionalMethod(StackTraceElement.class, "getModuleName");
  private static final @Nullable Constructor<?> WITH_MODULE = constructorWithModule();

  private StackFrames() {}

  private static @Nullable Constructor<?> constructorWithModule() {
    for (Constructor<?> constructor : StackTraceElement.class.getConstructors()) {
      if (constructor.getParameterCount() == 7) {
        return constructor;
      }
    }
    return null;
  }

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
