/**
 * What the build adds to the enclave's {@code java.base}, for the shredded JDK and for generated
 * code to call. Trusted.
 */
package dev.genet.internal.base;
