/** Hands the enclave's records to Commons Logging on the host. */
package dev.genet.internal.logging.commons.host;
