package dev.genet.internal.codec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the functional interfaces from which codecs are made. The build keeps the body of such a
 * lambda only in an enclave that can need it, so the codec of a value that never crosses brings
 * none of the JDK's code along.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface KeptWhen {
  Need value();

  /** In terms of the lambda's own parameter and return types. */
  enum Need {
    /** Some profile lets in a value of the return type. */
    RESULT_ENTERS,
    /** Some profile lets in a value of the first parameter's type. */
    ARGUMENT_ENTERS,
    /** The enclave has instances of the first parameter's type. */
    ARGUMENT_EXISTS,
    /** Some profile lets in a collection or a map. */
    CONTAINER_ENTERS
  }
}
