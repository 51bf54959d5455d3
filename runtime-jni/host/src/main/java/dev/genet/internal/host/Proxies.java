package dev.genet.internal.host;

import dev.genet.internal.codec.Jdk;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Refusal;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reaches into generated proxies, which must show no member that the entry class lacks. */
final class Proxies {
  private static final ClassValue<Optional<Field>> HANDLE_FIELDS =
      new ClassValue<Optional<Field>>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
          try {
            Field field = type.getDeclaredField(Boundary.HANDLE_FIELD);
            field.setAccessible(true);
            return Optional.of(field);
          } catch (NoSuchFieldException notAProxy) {
            Class<?> parent = type.getSuperclass();
            return parent == null ? Optional.empty() : get(parent);
          }
        }
      };

  private static final ClassValue<Constructor<?>> BLANK_CONSTRUCTORS =
      new ClassValue<Constructor<?>>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          try {
            return blankConstructor(type);
          } catch (ReflectiveOperationException e) {
            throw new Refusal(
                "no proxy of "
                    + type.getName()
                    + " can be made. Run on a JVM that has the module jdk.unsupported, with host.jar first on the class path [GEN503]",
                e);
          }
        }
      };

  private Proxies() {}

  static @Nullable Field handleField(Class<?> type) {
    return HANDLE_FIELDS.get(type).orElse(null);
  }

  /** The class itself, or the proxy class of which the host made this subclass. */
  static @Nullable Class<?> nearestProxyClass(Class<?> type) {
    Field field = handleField(type);
    return field == null ? null : field.getDeclaringClass();
  }

  static @Nullable Handle handleOf(Object proxy) {
    Field field = handleField(proxy.getClass());
    try {
      return field == null ? null : (Handle) field.get(proxy);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  static void tie(Object proxy, @Nullable Handle handle) throws IllegalAccessException {
    Objects.requireNonNull(handleField(proxy.getClass())).set(proxy, handle);
  }

  static Object blank(Class<?> proxyClass) throws ReflectiveOperationException {
    Constructor<?> constructor = BLANK_CONSTRUCTORS.get(proxyClass);
    return constructor.newInstance(new Object[constructor.getParameterCount()]);
  }

  /** Most proxies have no constructor for this, and borrow their superclass's. */
  private static Constructor<?> blankConstructor(Class<?> proxyClass)
      throws ReflectiveOperationException {
    Constructor<?> marker = markerConstructor(proxyClass);
    Class<?> parent = proxyClass.getSuperclass();
    if (marker == null) {
      marker = markerConstructor(parent);
    }
    Constructor<?> constructor =
        Jdk.constructing(proxyClass, marker != null ? marker : parent.getDeclaredConstructor());
    constructor.setAccessible(true);
    return constructor;
  }

  private static @Nullable Constructor<?> markerConstructor(Class<?> type) {
    try {
      return type.getDeclaredConstructor(ProxyMarker.class);
    } catch (NoSuchMethodException e) {
      return null;
    }
  }
}
