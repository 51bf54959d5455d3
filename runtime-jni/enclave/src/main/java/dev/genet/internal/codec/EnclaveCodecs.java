package dev.genet.internal.codec;

import dev.genet.internal.base.RawAccess;
import java.io.Reader;
import java.io.Writer;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * The enclave's generated codecs. Its classes are signed together with them, so their shapes need
 * no check, and neither does what the build found of their superclasses.
 */
public abstract class EnclaveCodecs extends ClassCodecs {
  protected EnclaveCodecs() {}

  /** Returns a file of enclave.jar, or null if there is none. */
  protected abstract byte @Nullable [] read(String path);

  @Override
  @Nullable GeneratedCodec load(Class<?> type, int shape) throws InstantiationException {
    String name = type.getName() + GeneratedCodec.SUFFIX;
    byte[] classFile = read(name.replace('.', '/') + ".class");
    return classFile == null
        ? null
        : (GeneratedCodec) RawAccess.allocate(RawAccess.defineNestmate(type, name, classFile));
  }

  @Override
  @Nullable Codec baseOf(Class<?> type, FieldTable table) throws ReflectiveOperationException {
    if (table.inherited.isEmpty()) {
      return new Allocating(type);
    }
    Inherited.noteMethods(type, table.methods);
    Class<?> jdkClass = Jdk.superclassOf(type);
    if (Throwable.class.isAssignableFrom(jdkClass)) {
      ThrowableRecipe recipe = ThrowableRecipe.nearest(jdkClass);
      return new ThrowableCodec(recipe.owner, recipe);
    }
    Codec plain = JdkCodecs.numbered(JdkCodecs.numberOf(jdkClass));
    // A container's codec gets around overrides whichever class it was made for.
    return plain instanceof EntryCodec && !Collections.disjoint(Inherited.OF_ENTRIES, table.methods)
        ? plain.forSubclass(type)
        : plain;
  }

  @Override
  boolean isInitialized(Class<?> type) {
    return RawAccess.isInitialized(type);
  }

  private static final class Allocating extends StatelessCodec {
    /** Where a reader or a writer holds itself as its lock, and otherwise -1. */
    private final long lock;

    Allocating(Class<?> type) {
      super(type);
      lock =
          Reader.class.isAssignableFrom(type)
              ? RawAccess.offsetOf(Reader.class, "lock")
              : Writer.class.isAssignableFrom(type) ? RawAccess.offsetOf(Writer.class, "lock") : -1;
    }

    @Override
    Object create(Node in) throws InstantiationException {
      Object made = RawAccess.allocate(type);
      if (lock >= 0) {
        RawAccess.putReference(made, lock, made);
      }
      return made;
    }
  }
}
