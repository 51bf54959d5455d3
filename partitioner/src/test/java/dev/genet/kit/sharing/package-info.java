/**
 * Seeded programs that share state across the boundary, and a user who follows Genet's remedies.
 * Start at {@link dev.genet.kit.sharing.SharingProgram}.
 */
package dev.genet.kit.sharing;
