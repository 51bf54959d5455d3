/**
 * Refuses a program that relies on state which both sides share in the plain program, and of which
 * each has its own once it is partitioned. Start at {@link
 * dev.genet.internal.partitioner.sharing.SharingCheck}.
 */
package dev.genet.internal.partitioner.sharing;
