package dev.genet.internal.partitioner.link;

import dev.genet.internal.jvm.ClassLibrary;

/**
 * All that linking makes of one demand.
 *
 * @param library shredded, and woven if taint is tracked
 */
public record LinkedJdk(JdkLayer layer, ClassLibrary library, JdkAccount account) {}
