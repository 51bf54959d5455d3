/**
 * The Maven plugin, with one class for each goal. Start at {@link
 * dev.genet.internal.maven.PartitionMojo}.
 */
package dev.genet.internal.maven;
