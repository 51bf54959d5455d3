package dev.genet.internal.partitioner;

import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.taint.Loom;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All class files of an enclave.
 *
 * @param withoutModel the native methods that taint all they can write
 */
record EnclaveCode(
    SortedMap<String, byte[]> classes,
    SortedMap<String, byte[]> generated,
    ClassLibrary library,
    List<String> withoutModel) {
  EnclaveCode wovenBy(Loom loom) {
    SortedMap<String, SortedMap<String, byte[]>> modules = new TreeMap<>(library.modules());
    modules.replaceAll((module, files) -> loom.weaveFiles(files));
    return new EnclaveCode(
        loom.weaveClasses(classes),
        loom.weaveClasses(generated),
        new ClassLibrary(modules, library.homeFiles()),
        List.copyOf(loom.withoutModel()));
  }
}
