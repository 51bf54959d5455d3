/**
 * Runs a mapper, combiner or reducer inside the enclave, against a stand-in for its context.
 * Trusted. Start at {@code TaskDriver}.
 */
package dev.genet.internal.hadoop.enclave;
