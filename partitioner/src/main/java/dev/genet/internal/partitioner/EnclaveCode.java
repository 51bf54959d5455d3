package dev.genet.internal.partitioner;

import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.taint.ProgramWeaver;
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
  EnclaveCode wovenBy(ProgramWeaver weaver) {
    SortedMap<String, SortedMap<String, byte[]>> modules = new TreeMap<>(library.modules());
    modules.replaceAll((module, files) -> weaver.weaveFiles(files));
    return new EnclaveCode(
        weaver.weaveClasses(classes),
        weaver.weaveClasses(generated),
        new ClassLibrary(modules, library.homeFiles()),
        List.copyOf(weaver.withoutModel()));
  }
}
