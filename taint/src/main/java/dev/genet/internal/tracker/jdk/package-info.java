/**
 * Declarations that let the tracker compile against the JDK's internals. The build replaces their
 * names with the real ones, and adds their fields to the real classes. None is in an enclave.
 */
package dev.genet.internal.tracker.jdk;
