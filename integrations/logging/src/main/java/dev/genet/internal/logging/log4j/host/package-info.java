/** Hands the enclave's records to Log4j's API on the host. */
package dev.genet.internal.logging.log4j.host;
