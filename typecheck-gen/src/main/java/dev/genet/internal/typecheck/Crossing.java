package dev.genet.internal.typecheck;

import dev.genet.internal.model.code.ClassInfo;
import java.util.Set;

/**
 * The classes that may cross one way.
 *
 * @param values application and library classes whose instances are copied
 * @param named every type that a declaration on the way mentions, which arrays may be made of
 */
public record Crossing(Set<ClassInfo> values, Set<ClassInfo> named) {}
