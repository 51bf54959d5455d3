/**
 * The front half of the compiler, behind one call. {@link Planner} runs the analysis and the
 * checks, and turns what they found into a plan. No state of theirs leaves this package.
 */
package dev.genet.internal.partitioner.plan;
