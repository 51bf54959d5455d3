/** Hands the enclave's records to SLF4J on the host. */
package dev.genet.internal.logging.slf4j.host;
