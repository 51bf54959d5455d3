/**
 * Records what a plain run looks up by name. {@link TracedRun} starts it with an agent, whose
 * {@link Hooks} have the JDK tell the {@link Recorder}.
 */
package dev.genet.internal.partitioner.trace;
