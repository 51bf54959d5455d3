/**
 * Answers the container for a servlet's proxy, and repeats the enclave's calls on the real request
 * and response. Untrusted. Start at {@code ServletAdapter}.
 */
package dev.genet.internal.servlet.host;
