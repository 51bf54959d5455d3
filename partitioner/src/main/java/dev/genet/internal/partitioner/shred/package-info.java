/**
 * Writes class files with only what is kept of them, and a trap for code that is not. {@link
 * Shredder} does the application's by the plan, and {@link JdkShredder} the JDK's. {@link
 * ShreddedIndex} lists what was removed, so that a miss can name its rule.
 */
package dev.genet.internal.partitioner.shred;
