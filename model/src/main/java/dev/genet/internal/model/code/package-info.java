/**
 * Parsed classes, and what every stage asks of bytecode: resolution, generic signatures, lambdas,
 * reflection and the origins of operands. Start at {@link dev.genet.internal.model.code.Program}.
 */
package dev.genet.internal.model.code;
