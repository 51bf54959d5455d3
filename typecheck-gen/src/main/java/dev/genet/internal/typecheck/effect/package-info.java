/**
 * What a method may do to its operands and to static fields. Start at {@link
 * dev.genet.internal.typecheck.effect.Effects}.
 */
package dev.genet.internal.typecheck.effect;
