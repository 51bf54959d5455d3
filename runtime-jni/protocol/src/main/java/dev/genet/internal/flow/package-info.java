/**
 * The JDK's streams, iterators and futures, which stay on the side that has them. Each kind has a
 * narrow port, whose methods are all that crosses. An adapter serves the port on the owner's side,
 * and a facade gives it the JDK's type on the other. Trusted. Start at {@link
 * dev.genet.internal.flow.Flow}.
 */
package dev.genet.internal.flow;
