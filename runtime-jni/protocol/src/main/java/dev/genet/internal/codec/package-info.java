/**
 * Copies graphs of objects across the boundary. Trusted. {@link dev.genet.internal.codec.Encoder}
 * writes a message, and {@link dev.genet.internal.codec.Graph} checks all of one before any object
 * is made of it.
 */
package dev.genet.internal.codec;
