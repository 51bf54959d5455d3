/**
 * What Commons Logging is in the enclave: loggers that lead to the host's. Start at {@code
 * Loggers}.
 */
package dev.genet.internal.logging.commons.enclave;
