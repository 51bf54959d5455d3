/** The batches that pass between a task's two sides. Trusted. */
package dev.genet.internal.hadoop.wire;
