/**
 * Finds the keys, and signs enclave.jar and the list of an output's files. Start at {@link
 * dev.genet.internal.partitioner.sign.SigningKeys}.
 */
package dev.genet.internal.partitioner.sign;
