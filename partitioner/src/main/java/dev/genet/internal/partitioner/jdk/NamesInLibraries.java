package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.partitioner.reach.NativeStrings;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Solver;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows the {@link LibraryStrings} of each native library of the JDK that live code loads. */
final class NamesInLibraries implements Plugin {
  private final Solver solver;
  private final Set<String> jdkFiles;
  private final List<LibraryStrings> libraries = new ArrayList<>();
  private final Set<String> read;

  /** {@code jdkFiles} grows as the analysis goes on. */
  NamesInLibraries(Solver solver, Set<String> jdkFiles) {
    this.solver = solver;
    this.jdkFiles = jdkFiles;
    // The rules cover the JVM's own libraries more exactly.
    JdkTarget target = solver.program.jdk().target();
    read = new HashSet<>(target.coreLibraries());
    read.add(target.verifierLibrary());
  }

  @Override
  public void onReached(MethodInfo method) {
    libraries.forEach(library -> library.keepIfImplemented(method));
  }

  @Override
  public void onQuiet() {
    jdkFiles.stream()
        .filter(file -> file.endsWith(".so") && read.add(file))
        .map(solver.program.jdk().home()::resolve)
        .filter(Files::exists)
        .forEach(file -> libraries.add(LibraryStrings.keep(solver, NativeStrings.read(file))));
  }
}
