package dev.genet.internal.model.code;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * What the {@code java} command runs of a class. From Java 25 on, that may be an instance method,
 * and may take no arguments (JLS 12.1.4).
 *
 * @param constructor what makes the receiver, or null if the method is static
 */
public record MainMethod(MethodInfo method, @Nullable MethodInfo constructor) {
  /** Null if the class cannot start a program. */
  public static @Nullable MainMethod of(ClassInfo type) {
    MethodInfo method =
        Stream.of("main([Ljava/lang/String;)V", "main()V")
            .map(type::resolveMethod)
            .filter(Objects::nonNull)
            .filter(found -> !found.has(Opcodes.ACC_PRIVATE))
            .findFirst()
            .orElse(null);
    if (method == null || method.isStatic()) {
      return method == null ? null : new MainMethod(method, null);
    }
    MethodInfo constructor = type.declared("<init>()V");
    return constructor == null || type.isAbstract() ? null : new MainMethod(method, constructor);
  }
}
