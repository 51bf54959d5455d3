/**
 * Serves calls inside the enclave. Trusted. It starts in {@link
 * dev.genet.internal.enclave.EnclaveMain}, and each call passes {@code Dispatcher}.
 */
package dev.genet.internal.enclave;
