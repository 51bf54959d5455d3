/**
 * What the build adds to the enclave's {@code java.base}, for the shredded JDK to call. Trusted.
 */
package dev.genet.internal.base;
