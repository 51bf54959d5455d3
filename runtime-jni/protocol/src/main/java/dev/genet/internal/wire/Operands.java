package dev.genet.internal.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the operands of one method's calls are, as an {@link Invoker} takes them. */
public final class Operands {
  public static final long[] NO_BITS = {};

  /** The class of the receiver, if there is one, and of each parameter. Null for a primitive. */
  private final @Nullable Class<?>[] classes;

  private final @Nullable Class<?> result;
  private final EntryMethod method;

  /** Loads the classes, and initializes none. */
  public Operands(EntryMethod method, @Nullable ClassLoader loader) throws ClassNotFoundException {
    this.method = method;
    List<@Nullable Class<?>> found = new ArrayList<>();
    if (method.kind == EntryMethod.Kind.VIRTUAL) {
      found.add(Class.forName(method.owner, false, loader));
    }
    String descriptor = method.descriptor;
    int start = 1;
    for (int end; descriptor.charAt(start) != ')'; start = end) {
      end = EntryMethod.endOfType(descriptor, start);
      found.add(classOf(descriptor.substring(start, end), loader));
    }
    classes = found.toArray(new Class<?>[0]);
    result = classOf(descriptor.substring(start + 1), loader);
  }

  public int count() {
    return classes.length;
  }

  public Class<?> receiverClass() {
    return Objects.requireNonNull(classes[0]);
  }

  /** Throws a {@link Refusal} unless the first roots of a message can be the method's operands. */
  public void check(@Nullable Object[] untrusted) {
    if (untrusted.length < classes.length) {
      throw Refusal.malformed("the number of arguments is wrong");
    }
    for (int i = 0; i < classes.length; i++) {
      require(classes[i], untrusted[i], i == 0 && method.kind == EntryMethod.Kind.VIRTUAL);
    }
  }

  public void checkResult(@Nullable Object untrusted) {
    require(result, untrusted, false);
  }

  private static void require(
      @Nullable Class<?> type, @Nullable Object untrusted, boolean present) {
    if (type == null && untrusted != null) {
      throw Refusal.malformed("an object stands for a primitive");
    } else if (type != null && (untrusted == null ? present : !type.isInstance(untrusted))) {
      throw new Refusal(
          "a "
              + type.getTypeName()
              + " arrived as "
              + (untrusted == null ? "null" : untrusted.getClass().getTypeName())
              + ". Declare the parameter with an interface or class that Genet rebuilds [GEN625]");
    }
  }

  private static @Nullable Class<?> classOf(String descriptor, @Nullable ClassLoader loader)
      throws ClassNotFoundException {
    if (descriptor.length() == 1) {
      return null;
    }
    String name =
        descriptor.charAt(0) == 'L' ? descriptor.substring(1, descriptor.length() - 1) : descriptor;
    return Class.forName(name.replace('/', '.'), false, loader);
  }
}
