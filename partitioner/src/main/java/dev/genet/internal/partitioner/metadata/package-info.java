/**
 * Reads what libraries say of their own reflection: GraalVM's reachability metadata, and the
 * consumer rules of ProGuard and R8. Start at {@link
 * dev.genet.internal.partitioner.metadata.MetadataPlugin}.
 */
package dev.genet.internal.partitioner.metadata;
