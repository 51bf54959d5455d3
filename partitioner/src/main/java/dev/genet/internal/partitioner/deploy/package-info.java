/**
 * Merges an output into the application's own archive, and takes it out again. Start at {@link
 * dev.genet.internal.partitioner.deploy.Deployment}.
 */
package dev.genet.internal.partitioner.deploy;
