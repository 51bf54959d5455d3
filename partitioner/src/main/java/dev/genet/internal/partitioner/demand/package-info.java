/**
 * Reduces a plan and its shredded classes to what they ask of the JDK. It runs after every edit, so
 * it reads only the JDK's declarations. Start at {@link EnclaveApplication}.
 */
package dev.genet.internal.partitioner.demand;
