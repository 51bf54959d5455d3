/**
 * Writes the JARs, and puts the output folder in place. Start at {@link
 * dev.genet.internal.partitioner.pack.EnclaveJar}.
 */
package dev.genet.internal.partitioner.pack;
