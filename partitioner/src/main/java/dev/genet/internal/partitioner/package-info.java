/** The compiler's pipeline. Start at {@link dev.genet.internal.partitioner.Partitioner}. */
package dev.genet.internal.partitioner;
