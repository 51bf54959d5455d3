/**
 * Finds, in an analysed program, what would not behave as the plain one does. Each class is one
 * check, and gives its errors and warnings with their remedies. The planner runs them.
 */
package dev.genet.internal.partitioner.check;
