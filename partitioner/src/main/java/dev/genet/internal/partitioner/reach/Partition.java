package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.typecheck.PlainValues;
import dev.genet.internal.typecheck.copy.Copying;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The program, divided.
 *
 * @param host what the host's own code uses, without what only the enclave's results would add
 * @param entryMethods in the order of their numbers
 * @param closed the entry classes' other members, which proxies show but the enclave does not offer
 * @param inbound the program's classes that some profile permits
 * @param outboundTypes the types that are declared for what leaves
 * @param declared those that declarations alone would let cross, either way
 * @param platformValues see {@code PlatformValues}
 */
public record Partition(
    Slice host,
    Slice enclave,
    List<BoundaryMethod> entryMethods,
    List<BoundaryMethod> closed,
    Stubs stubs,
    InputProfiles profiles,
    Set<ClassInfo> inbound,
    Set<ClassInfo> outbound,
    Set<ClassInfo> outboundTypes,
    Set<ClassInfo> declared,
    Set<String> platformValues,
    Copying copying) {
  /** See {@link PlainValues}. */
  public boolean hostIsLarge() {
    return PlainValues.isLarge(host.reached());
  }

  Partition with(Slice otherEnclave) {
    return new Partition(
        host,
        otherEnclave,
        entryMethods,
        closed,
        stubs,
        profiles,
        inbound,
        outbound,
        outboundTypes,
        declared,
        platformValues,
        copying);
  }

  /** The classes that both sides can load, and so can name as a {@code Class} or in an array. */
  public List<ClassInfo> nameable() {
    return Stream.of(enclave.classes(), enclave.platformClasses(), host.platformClasses())
        .flatMap(Collection::stream)
        .toList();
  }
}
