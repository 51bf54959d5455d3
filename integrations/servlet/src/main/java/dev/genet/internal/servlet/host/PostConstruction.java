package dev.genet.internal.servlet.host;

import jakarta.servlet.ServletException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * Calls a servlet's {@code PostConstruct} methods again, as the container did in its first life.
 */
final class PostConstruction {
  private PostConstruction() {}

  static void repeat(Object proxy) throws ServletException {
    Deque<Method> superclassesFirst = new ArrayDeque<>();
    Set<String> names = new HashSet<>();
    for (Class<?> type = proxy.getClass(); type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getParameterCount() == 0 && names.add(method.getName()) && isMarked(method)) {
          superclassesFirst.push(method);
        }
      }
    }
    try {
      for (Method method : superclassesFirst) {
        method.setAccessible(true);
        method.invoke(proxy);
      }
    } catch (ReflectiveOperationException e) {
      throw new ServletException(e);
    }
  }

  private static boolean isMarked(Method method) {
    for (Annotation annotation : method.getAnnotations()) {
      if (annotation.annotationType().getName().endsWith(".annotation.PostConstruct")) {
        return true;
      }
    }
    return false;
  }
}
