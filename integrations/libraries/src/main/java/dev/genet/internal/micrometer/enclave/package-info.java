/** What Micrometer's meters do in the enclave, where they are stubs of the host's. */
package dev.genet.internal.micrometer.enclave;
