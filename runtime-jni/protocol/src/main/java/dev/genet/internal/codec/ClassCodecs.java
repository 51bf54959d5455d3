package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/**
 * Makes the codecs of the classes that the boundary table lists, around what the build generated
 * for them. Each side has a subclass.
 */
public abstract class ClassCodecs {
  ClassCodecs() {}

  /** Returns null if instances cannot cross. {@code shape} is the one that the table lists. */
  @Nullable Codec codecOf(Class<?> type, int shape) throws ReflectiveOperationException {
    GeneratedCodec code = Jdk.owns(type) ? null : link(type, shape);
    if (type.isEnum()) {
      return new EnumCodec(type, code);
    }
    if (code == null) {
      // An exception of the JDK's, or of Genet's.
      ThrowableRecipe recipe =
          Throwable.class.isAssignableFrom(type) ? ThrowableRecipe.of(type) : null;
      return recipe == null ? null : new ThrowableCodec(type, recipe);
    }
    FieldCodec fields = new FieldCodec(type, code);
    if (RecordCodec.isRecord(type)) {
      return new RecordCodec(fields);
    }
    Codec base = baseOf(type, fields.table);
    return base == null ? null : new ObjectCodec(fields, base);
  }

  /**
   * Returns null if the build generated none. Each call defines the class anew, so that a static
   * initializer that met a full heap or stack does not fail for good.
   */
  abstract @Nullable GeneratedCodec load(Class<?> type, int shape)
      throws ReflectiveOperationException;

  /** Returns the codec for the JDK's part of an application's class, if that part can cross. */
  abstract @Nullable Codec baseOf(Class<?> type, FieldTable table)
      throws ReflectiveOperationException;

  /** Asks without initializing it. */
  abstract boolean isInitialized(Class<?> type);

  static Refusal changed(String className) {
    return new Refusal(
        "the fields of " + className + " have changed. Run genet partition again [GEN628]");
  }

  private @Nullable GeneratedCodec link(Class<?> type, int shape)
      throws ReflectiveOperationException {
    try {
      return load(type, shape);
    } catch (ExceptionInInitializerError e) {
      if (e.getCause() instanceof Refusal) {
        throw (Refusal) e.getCause();
      }
      throw new InvocationTargetException(e.getCause());
    }
  }
}
