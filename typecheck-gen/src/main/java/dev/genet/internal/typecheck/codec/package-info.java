/**
 * Generates a codec for each of the application's classes that cross, for the enclave and for the
 * host. Start at {@link dev.genet.internal.typecheck.codec.Codecs}.
 */
package dev.genet.internal.typecheck.codec;
