package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.code.Site;
import java.util.List;

/** What a {@link Hint} may know of the code that is reached so far. */
public interface Lookups {
  /** A call or method reference that may find more than its constants name. */
  record Open(Site site, ReflectionApi api) {}

  List<Open> open();

  Constants constants();

  Uses uses();
}
