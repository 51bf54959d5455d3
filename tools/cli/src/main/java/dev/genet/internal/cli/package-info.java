/**
 * The {@code genet} command, with one class for each subcommand. Start at {@link
 * dev.genet.internal.cli.Genet}.
 */
package dev.genet.internal.cli;
