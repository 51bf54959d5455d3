package dev.genet.internal.host;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Refusal;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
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
            return Optional.empty();
          }
        }
      };

  private Proxies() {}

  static @Nullable Field handleField(Class<?> type) {
    return HANDLE_FIELDS.get(type).orElse(null);
  }

  static @Nullable Handle handleOf(Object proxy) {
    Field field = handleField(proxy.getClass());
    try {
      return field == null ? null : (Handle) field.get(proxy);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  static void tie(Object proxy, Handle handle) throws IllegalAccessException {
    Field field = handleField(proxy.getClass());
    if (field == null) {
      throw new Refusal(proxy.getClass().getName() + " extends an entry class. Make it one too");
    }
    field.set(proxy, handle);
  }

  static Object blank(Class<?> proxyClass) throws ReflectiveOperationException {
    Constructor<?> constructor = proxyClass.getDeclaredConstructor(ProxyMarker.class);
    constructor.setAccessible(true);
    return constructor.newInstance((Object) null);
  }
}
