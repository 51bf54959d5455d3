/** What crosses between host and enclave, and what is refused. */
package dev.genet.system.boundary;
