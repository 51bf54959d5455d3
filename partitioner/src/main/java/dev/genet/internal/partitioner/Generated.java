package dev.genet.internal.partitioner;

import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.pack.HostJar;
import dev.genet.internal.partitioner.shred.Shredder;
import dev.genet.internal.proxy.Accessors;
import dev.genet.internal.proxy.FlowWriter;
import dev.genet.internal.proxy.InvokerWriter;
import dev.genet.internal.proxy.Proxies;
import dev.genet.internal.proxy.StubWriter;
import dev.genet.internal.typecheck.BoundaryTable;
import dev.genet.internal.typecheck.codec.Codecs;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Profiles;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the build writes for the application, from its plan and its class files alone. Class files
 * go by internal name.
 *
 * @param proxies all that host.jar puts in the place of the application's classes
 * @param ownOfHost the classes of host.jar that have no original
 * @param ownOfEnclave likewise of enclave.jar
 * @param shredded what it has of the class path
 */
public record Generated(
    SortedMap<String, byte[]> proxies,
    SortedMap<String, byte[]> ownOfHost,
    SortedMap<String, byte[]> ownOfEnclave,
    Codecs codecs,
    SortedMap<String, byte[]> shredded,
    Boundary boundary,
    Profiles profiles) {

  /** {@code classes} is only read, and need not be the instance that was analysed. */
  public static Generated from(Plan plan, Program classes) {
    Boundary boundary = BoundaryTable.of(plan.boundary(), plan.capabilities());
    SortedMap<String, byte[]> own = StubWriter.generate(plan.boundary(), classes);
    own.putAll(InvokerWriter.ofEnclave(plan.boundary(), classes));
    own.putAll(FlowWriter.ofEnclave(plan.boundary(), classes));
    SortedMap<String, byte[]> ofHost = InvokerWriter.ofHost(plan.boundary(), classes);
    ofHost.putAll(FlowWriter.ofHost(plan.boundary(), classes));
    SortedMap<String, byte[]> shredded = Shredder.shred(plan, classes);
    Accessors.addTo(shredded, plan.boundary(), classes);
    return new Generated(
        Proxies.generate(plan.host(), plan.boundary().entryMethods(), classes),
        ofHost,
        own,
        Codecs.generate(plan.boundary(), plan.enclave(), classes),
        shredded,
        boundary,
        plan.inputs().toTable(boundary));
  }

  public HostJar.Contents ofHost() {
    return new HostJar.Contents(proxies, ownOfHost, codecs.ofHost(), boundary, profiles);
  }

  /** What the enclave has besides the class path's classes. */
  public SortedMap<String, byte[]> added() {
    SortedMap<String, byte[]> all = new TreeMap<>(ownOfEnclave);
    all.putAll(codecs.ofEnclave());
    return all;
  }

  /** The shredded classes, and those that are added. */
  public SortedMap<String, byte[]> ofEnclave() {
    SortedMap<String, byte[]> all = new TreeMap<>(shredded);
    all.putAll(added());
    return all;
  }
}
