/**
 * Stands between the front ends and the pipeline, and skips a build whose output is up to date.
 * Start at {@link dev.genet.internal.partitioner.driver.Driver}.
 */
package dev.genet.internal.partitioner.driver;
