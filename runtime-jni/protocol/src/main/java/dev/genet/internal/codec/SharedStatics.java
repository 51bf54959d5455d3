package dev.genet.internal.codec;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The static fields whose values cross with each call. They follow a call's arguments. A reply has,
 * for each, whether the callee assigned it and then its value.
 */
public final class SharedStatics {
  private final List<String> names;
  private final @Nullable ClassLoader loader;
  private volatile Field @Nullable [] fields;

  public SharedStatics(Boundary boundary, @Nullable ClassLoader loader) {
    this.names = boundary.sharedStatics;
    this.loader = loader;
  }

  public int count() {
    return names.size();
  }

  /** On the host: the roots of a call. */
  public @Nullable Object[] appendTo(@Nullable Object[] arguments) {
    if (names.isEmpty()) {
      return arguments;
    }
    @Nullable Object[] roots = Arrays.copyOf(arguments, arguments.length + count());
    for (int i = 0; i < count(); i++) {
      roots[arguments.length + i] = get(i);
    }
    return roots;
  }

  /** In the enclave: sets all fields from the last roots of a call, or else none. */
  public void setFrom(@Nullable Object[] roots) {
    for (int i = 0; i < count(); i++) {
      Class<?> type = fields()[i].getType();
      Object value = roots[roots.length - count() + i];
      if (value == null
          ? type.isPrimitive()
          : !MethodType.methodType(type).wrap().returnType().isInstance(value)) {
        throw Refusal.malformed(names.get(i) + " has a value of the wrong class");
      }
    }
    for (int i = 0; i < count(); i++) {
      set(i, roots[roots.length - count() + i]);
    }
  }

  /** In the enclave: the roots of the reply to a call that had {@code requestRoots}. */
  public @Nullable Object[] replyWith(@Nullable Object outcome, @Nullable Object[] requestRoots) {
    @Nullable Object[] roots = new Object[1 + 2 * count()];
    roots[0] = outcome;
    for (int i = 0; i < count(); i++) {
      Object before = requestRoots[requestRoots.length - count() + i];
      Object now = get(i);
      boolean assigned =
          fields()[i].getType().isPrimitive() ? !Objects.equals(before, now) : before != now;
      roots[1 + 2 * i] = assigned;
      // A secret is refused even if it equals what it overwrote.
      roots[2 + 2 * i] = assigned || Secrecy.labelOf(now) != 0 ? now : null;
    }
    return roots;
  }

  /** What a root of a reply is called. */
  public String nameOfRoot(int index, String outcome) {
    return index == 0 ? outcome : names.get((index - 1) / 2);
  }

  /** On the host: sets the fields that the callee assigned. */
  public void applyReply(@Nullable Object[] roots) {
    for (int i = 0; 1 + 2 * i < roots.length; i++) {
      if (Boolean.TRUE.equals(roots[1 + 2 * i])) {
        set(i, roots[2 + 2 * i]);
      }
    }
  }

  private @Nullable Object get(int index) {
    try {
      return fields()[index].get(null);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private void set(int index, @Nullable Object value) {
    try {
      fields()[index].set(null, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private Field[] fields() {
    Field[] found = fields;
    if (found == null) {
      found = names.stream().map(this::find).toArray(Field[]::new);
      fields = found;
    }
    return found;
  }

  private Field find(String name) {
    int hash = name.indexOf('#');
    try {
      Field field =
          Class.forName(name.substring(0, hash), false, loader)
              .getDeclaredField(name.substring(hash + 1));
      field.setAccessible(true);
      return field;
    } catch (ReflectiveOperationException e) {
      throw new Refusal(
          "the shared static " + name + " is gone. Run genet partition again [GEN628]", e);
    }
  }
}
