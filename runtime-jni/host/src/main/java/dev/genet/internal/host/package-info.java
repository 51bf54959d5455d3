/**
 * Starts an enclave, and makes the calls of proxies. Untrusted: none of it runs in an enclave.
 * Start at {@link dev.genet.internal.host.Gate}.
 */
package dev.genet.internal.host;
