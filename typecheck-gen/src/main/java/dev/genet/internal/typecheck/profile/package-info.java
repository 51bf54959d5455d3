/**
 * Derives the automaton that says which classes may stand at each path of an input. Start at {@link
 * dev.genet.internal.typecheck.profile.Profiler}, which builds its states from the declared types
 * or from what the points-to analysis saw.
 */
package dev.genet.internal.typecheck.profile;
