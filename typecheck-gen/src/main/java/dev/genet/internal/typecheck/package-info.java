/**
 * Decides what can cross the boundary. {@link Crossability} knows what the codec can carry, {@link
 * Crossings} follows declared types to their classes, and {@link CallCheck} refuses the rest.
 * {@link Schemas} sums that up for the plan, from which {@link BoundaryTable} writes the table.
 */
package dev.genet.internal.typecheck;
