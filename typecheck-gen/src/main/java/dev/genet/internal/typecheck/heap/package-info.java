/**
 * Follows objects through a program's code, with a copy of each method for each way to reach it,
 * and records what is done to them. Unlike Spark's, this points-to analysis knows which call did
 * what, and reads only as much code as its client asks for. Start at {@link
 * dev.genet.internal.typecheck.heap.HeapAnalysis}.
 */
package dev.genet.internal.typecheck.heap;
