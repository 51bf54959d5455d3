/**
 * The data of a shielded job, as its owner and its tasks seal it: blocks, shuffled records, and the
 * ledger that shows whether each counted once. It knows no framework. Trusted.
 */
package dev.genet.internal.job;
