/**
 * Genet's public API. Most programs need none of it: it controls an enclave's life, and gives the
 * code inside one its keys, secrets and sealing.
 */
package dev.genet;
