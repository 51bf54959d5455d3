/**
 * Lays out an enclave's {@code runtime/}: the JVM, its class library, the jail's orders and
 * Gramine. Start at {@link dev.genet.internal.jvm.RuntimeImage}.
 */
package dev.genet.internal.jvm;
