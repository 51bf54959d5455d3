/** What SLF4J is in the enclave: loggers that lead to the host's. Start at {@code Loggers}. */
package dev.genet.internal.logging.slf4j.enclave;
