/**
 * Finds what each side of a program can use. {@link Solver} is a rapid type analysis that records
 * an edge for every use, and each {@link Plugin} adds one peculiarity of the JVM. Start at {@link
 * Reachability}, which solves the host's and the enclave's sides together.
 */
package dev.genet.internal.partitioner.reach;
