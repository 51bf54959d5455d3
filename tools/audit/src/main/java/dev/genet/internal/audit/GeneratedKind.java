package dev.genet.internal.audit;

import java.util.List;

/** One kind of class that the build generates. {@link GeneratedClasses} lists them all. */
interface GeneratedKind {
  /** Whether only a class of this kind may have this binary name. */
  boolean reserves(String name);

  /** Derives each such class that an enclave must have from its tables and its other classes. */
  List<Blueprint> expectedIn(Enclave enclave);
}
