/**
 * The compiler's intermediate form. Start at {@link Plan}. Every type here is an immutable value
 * that goes by names, and names of classes are internal ({@code a/B}) unless a comment says
 * otherwise.
 */
package dev.genet.internal.model.plan;
