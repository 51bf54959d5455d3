package dev.genet.internal.host;

import dev.genet.internal.codec.Guide;
import dev.genet.internal.codec.HostCodecs;
import dev.genet.internal.codec.SharedStatics;
import dev.genet.internal.codec.Types;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Invoker;
import dev.genet.internal.wire.Operands;
import dev.genet.internal.wire.Profiles;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The boundary table, tied to the host's classes. It outlives any one enclave. */
final class Linkage {
  final Boundary boundary;
  final Types types;
  final SharedStatics statics;
  final boolean generalizesExceptions;
  final Statistics statistics = new Statistics();

  /** Null if nothing stays on the host. */
  final @Nullable Guide guide;

  /** Interned, so that enclaves which share one field take turns at it. */
  final String[] sharedStatics;

  final AtomicReferenceArray<StaticsOfCall.@Nullable Assignment> assignments;

  final @Nullable HostFlows flows;

  final @Nullable ClassLoader loader;
  private final AtomicReferenceArray<@Nullable Operands> operands;
  private volatile @Nullable Invoker invoker;

  Linkage(Build build, @Nullable ClassLoader loader) {
    boundary = Boundary.parse(build.table);
    this.loader = loader;
    generalizesExceptions = build.generalizesExceptions;
    types =
        new Types(boundary, loader, new HostCodecs(build.codecs, ChannelLibrary::isInitialized));
    flows = HostFlows.of(boundary, types, loader);
    types.flows = flows;
    statics = new SharedStatics(boundary, loader);
    assignments = new AtomicReferenceArray<>(statics.count());
    sharedStatics = new String[statics.count()];
    for (int i = 0; i < sharedStatics.length; i++) {
      sharedStatics[i] = boundary.sharedStatics.get(i).intern();
    }
    guide =
        build.profiles == null ? null : new Guide(types, Profiles.parse(build.profiles), loader);
    operands = new AtomicReferenceArray<>(boundary.callbacks.methods.size());
  }

  /** Runs the methods of callbacks. */
  Invoker invoker() throws ReflectiveOperationException {
    if (invoker == null) {
      invoker = Invoker.load(boundary.callbacks.invoker, loader);
    }
    return invoker;
  }

  Operands operandsOf(int callbackMethod) throws ClassNotFoundException {
    Operands known = operands.get(callbackMethod);
    if (known == null) {
      known = new Operands(boundary.callbacks.methods.get(callbackMethod), loader);
      operands.set(callbackMethod, known);
    }
    return known;
  }
}
