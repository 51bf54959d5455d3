/** Real libraries, unmodified, in an enclave. */
package dev.genet.system.libraries;
