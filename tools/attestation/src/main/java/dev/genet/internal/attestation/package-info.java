/**
 * The data owner's side: {@code QuoteVerifier} checks SGX quotes against Intel's collateral, and
 * {@code KeyService} grants keys to the enclaves that pass.
 */
package dev.genet.internal.attestation;
