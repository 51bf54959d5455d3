/** What the enclave may call on a servlet's host, and the values that cross. Trusted. */
package dev.genet.internal.servlet.wire;
