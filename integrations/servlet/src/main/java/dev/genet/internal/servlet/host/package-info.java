/**
 * Answers the container for a servlet's proxy, and performs the enclave's operations on the real
 * request and response. Untrusted. Start at {@code ServletAdapter}.
 */
package dev.genet.internal.servlet.host;
