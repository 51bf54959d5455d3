package dev.genet.internal.codec;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Refusal;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The host's generated codecs. They are no classes of host.jar, and each gets a class loader of its
 * own, so neither a sealed or signed package nor another enclave's host.jar can be in their way.
 */
public final class HostCodecs extends ClassCodecs {
  private final byte[] classFiles;
  private final Predicate<Class<?>> initialized;

  /** Takes for each class its binary name, and the length and bytes of its codec's class file. */
  public HostCodecs(byte[] classFiles, Predicate<Class<?>> initialized) {
    this.initialized = initialized;
    this.classFiles = classFiles;
  }

  /** Defines the codec of one class, and tells it which that is. */
  static final class Loader extends ClassLoader {
    final Class<?> crossing;

    Loader(Class<?> crossing) {
      super(GeneratedCodec.class.getClassLoader());
      this.crossing = crossing;
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }
  }

  @Override
  @Nullable GeneratedCodec load(Class<?> type, int shape) throws ReflectiveOperationException {
    byte[] classFile = find(type.getName());
    if (classFile == null) {
      return null;
    }
    checkShape(type, shape);
    return (GeneratedCodec) new Loader(type).define(classFile).getConstructor().newInstance();
  }

  @Override
  @Nullable Codec baseOf(Class<?> type, FieldTable table) throws ReflectiveOperationException {
    return JdkCodecs.baseOf(type);
  }

  @Override
  boolean isInitialized(Class<?> type) {
    return initialized.test(type);
  }

  private byte @Nullable [] find(String name) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFiles))) {
      while (in.available() > 0) {
        if (in.readUTF().equals(name)) {
          byte[] classFile = new byte[in.readInt()];
          in.readFully(classFile);
          return classFile;
        }
        in.skipBytes(in.readInt());
      }
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void checkShape(Class<?> type, int expected) {
    int shape = 0;
    for (Field field : Fields.of(type)) {
      if (field.getName().equals(Boundary.HANDLE_FIELD)) {
        throw new Refusal(
            type.getName() + " is an entry class of another enclave. Pass its data [GEN622]");
      }
      shape += ListedClass.shapeOf(field.getName(), field.getType().getTypeName());
    }
    if (shape != expected) {
      throw changed(type.getName());
    }
  }
}
