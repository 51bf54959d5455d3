/** Shields, attestation and the data owner's commands. */
package dev.genet.system.keys;
