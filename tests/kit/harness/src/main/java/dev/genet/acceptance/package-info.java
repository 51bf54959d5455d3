/**
 * The harness for tests that start real processes. Start at {@link dev.genet.acceptance.App}, which
 * runs one program plain and partitioned.
 */
package dev.genet.acceptance;
