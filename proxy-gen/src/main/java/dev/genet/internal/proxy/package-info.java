/**
 * The classes that stand in for the other side's. {@link HostPlanner} decides what the host gets,
 * {@link Proxies} writes it, and {@link StubWriter} writes what the enclave gets for a callback.
 */
package dev.genet.internal.proxy;
