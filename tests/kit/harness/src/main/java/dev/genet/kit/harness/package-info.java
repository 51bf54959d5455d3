/**
 * The harness for tests that start real processes. Start at {@link dev.genet.kit.harness.App},
 * which runs one program plain and partitioned.
 */
package dev.genet.kit.harness;
