package dev.genet.internal.host;

import dev.genet.internal.codec.Jdk;
import dev.genet.internal.codec.SharedStatics;
import dev.genet.internal.codec.Types;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.EntryMethod;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The boundary table, tied to the host's classes. It outlives any one enclave. */
final class Linkage {
  final Boundary boundary;
  final Types types;
  final SharedStatics statics;
  final Statistics statistics = new Statistics();

  private final @Nullable ClassLoader loader;
  private final Map<Integer, MethodHandle> callbacks = new ConcurrentHashMap<>();
  private final Map<EntryMethod, @Nullable String[]> callbackTypes = new HashMap<>();

  Linkage(Boundary boundary, @Nullable ClassLoader loader) {
    this.boundary = boundary;
    this.loader = loader;
    types = new Types(boundary, loader);
    statics = new SharedStatics(boundary, loader);
    if (!boundary.callbacks.types.isEmpty()) {
      boundary.methods.forEach(
          method -> callbackTypes.put(method, boundary.callbacks.typesIn(method)));
    }
  }

  /** The roots of a call's message. */
  @Nullable Object[] rootsOf(EntryMethod method, @Nullable Object[] arguments) {
    @Nullable String[] inMethod = callbackTypes.get(method);
    return statics.appendTo(
        inMethod == null ? arguments : Replay.withoutCallbacks(arguments, inMethod));
  }

  MethodHandle callback(int number) throws ReflectiveOperationException {
    MethodHandle handle = callbacks.get(number);
    if (handle == null) {
      EntryMethod method = boundary.callbacks.methods.get(number);
      Class<?> owner = Class.forName(method.owner, false, loader);
      MethodHandles.Lookup lookup =
          Jdk.owns(owner) ? MethodHandles.publicLookup() : Jdk.lookupIn(owner);
      handle =
          lookup
              .findVirtual(
                  owner,
                  method.name,
                  MethodType.fromMethodDescriptorString(method.descriptor, loader))
              .asFixedArity();
      callbacks.put(number, handle);
    }
    return handle;
  }
}
