/**
 * Runs a servlet inside the enclave, against stand-ins for the container's objects. Trusted. Start
 * at {@code ServletDriver}.
 */
package dev.genet.internal.servlet.enclave;
