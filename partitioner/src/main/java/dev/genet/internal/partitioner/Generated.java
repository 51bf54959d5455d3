package dev.genet.internal.partitioner;

import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.shred.Shredder;
import dev.genet.internal.proxy.Proxies;
import dev.genet.internal.proxy.StandIns;
import dev.genet.internal.typecheck.BoundaryTable;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Profiles;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the build writes for the application, from its plan and its class files alone. Class files
 * go by internal name.
 *
 * @param proxies all that host.jar puts in the place of the application's classes
 * @param standIns what the enclave has for each callback
 * @param shredded what it has of the class path
 */
public record Generated(
    SortedMap<String, byte[]> proxies,
    SortedMap<String, byte[]> standIns,
    SortedMap<String, byte[]> shredded,
    Boundary boundary,
    Profiles profiles) {

  /** {@code classes} is only read, and need not be the instance that was analysed. */
  public static Generated from(Plan plan, Program classes) {
    Boundary boundary = BoundaryTable.of(plan.boundary(), plan.capabilities());
    return new Generated(
        Proxies.generate(plan.host(), plan.boundary().entryMethods(), classes),
        StandIns.generate(plan.boundary(), plan.enclave(), classes),
        Shredder.shred(plan.enclave(), classes),
        boundary,
        plan.inputs().toTable(boundary));
  }

  /** The shredded classes and the stand-ins. */
  public SortedMap<String, byte[]> ofEnclave() {
    SortedMap<String, byte[]> all = new TreeMap<>(shredded);
    all.putAll(standIns);
    return all;
  }
}
