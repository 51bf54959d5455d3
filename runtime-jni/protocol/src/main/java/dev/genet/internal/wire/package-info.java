/**
 * The formats that both sides and the build share: messages, the boundary table and the automaton
 * of input profiles. Trusted. Start at {@link dev.genet.internal.wire.Boundary}.
 */
package dev.genet.internal.wire;
