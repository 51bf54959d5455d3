/** What the enclave may call on a task's host, and the batches that cross. Trusted. */
package dev.genet.internal.hadoop.wire;
