/**
 * Subtyping and inference with arrays and type arguments, all in {@link
 * dev.genet.internal.typecheck.generic.Hierarchy}.
 */
package dev.genet.internal.typecheck.generic;
