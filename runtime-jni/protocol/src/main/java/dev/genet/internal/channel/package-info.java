/**
 * Carries messages between host and enclave, in frames over rings in shared memory. Trusted. Start
 * at {@link dev.genet.internal.channel.Lane}.
 */
package dev.genet.internal.channel;
