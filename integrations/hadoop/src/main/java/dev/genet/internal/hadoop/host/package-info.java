/**
 * Prepares a job, and moves a task's records to and from the enclave in batches. Untrusted. Start
 * at {@code Task}.
 */
package dev.genet.internal.hadoop.host;
