/**
 * Carries messages between host and enclave, in frames over rings in shared memory. Trusted. Start
 * at {@link dev.genet.internal.channel.Lane}, and go on to {@link
 * dev.genet.internal.channel.Conversation}.
 */
package dev.genet.internal.channel;
