/**
 * Follows which classes, and which small constants, can reach each instruction of the JDK. Start at
 * {@link TypeFlow}.
 */
package dev.genet.internal.partitioner.typeflow;
