/**
 * Keeps the results of stages between builds, by what they were made from. Start at {@link
 * dev.genet.internal.model.cache.Cache}.
 */
package dev.genet.internal.model.cache;
