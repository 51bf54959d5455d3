package dev.genet.internal.partitioner;

import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.demand.EnclaveApplication;
import java.util.SortedMap;

/**
 * All that the compiler hands to the packaging.
 *
 * @param classes the shredded classes, woven if taint is tracked
 * @param added the generated ones, likewise
 */
record Compiled(
    Plan plan,
    Generated generated,
    EnclaveApplication application,
    SortedMap<String, byte[]> classes,
    SortedMap<String, byte[]> added,
    PackedJdk jdk) {}
