/**
 * What a copy needs beyond its fields to equal its original: renewed hashes, rebuilt tables and
 * shared constants. Start at {@link dev.genet.internal.typecheck.copy.ClassTraits}.
 */
package dev.genet.internal.typecheck.copy;
