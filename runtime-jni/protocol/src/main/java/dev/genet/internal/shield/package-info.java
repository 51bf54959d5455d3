/**
 * The cryptography of shields, sealing and provisioning, which the enclave shares with the data
 * owner's commands. Trusted.
 */
package dev.genet.internal.shield;
