/**
 * Which objects can reach the boundary. Bytecode becomes pointer statements, with the JDK and
 * reflection modelled, and Soot's Spark solves them. Start at {@link
 * dev.genet.internal.typecheck.flow.PointsTo}.
 */
package dev.genet.internal.typecheck.flow;
