package dev.genet.internal.codec;

/** How one side turns entry objects into numbers and back. */
public interface Handles {
  long numberOf(Object entryObject);

  /** Throws a {@link Refusal} unless the number stands for an instance of this entry class. */
  Object objectOf(long untrustedNumber, Class<?> entryClass) throws ReflectiveOperationException;
}
