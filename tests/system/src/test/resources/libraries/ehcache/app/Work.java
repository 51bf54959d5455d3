package app;

import org.ehcache.*;
import org.ehcache.config.builders.*;

public class Work {
  public static String run() throws Exception {
    var small = CacheConfigurationBuilder.newCacheConfigurationBuilder(Long.class, String.class, ResourcePoolsBuilder.heap(10));
    try (CacheManager caches = CacheManagerBuilder.newCacheManagerBuilder().withCache("payees", small).build(true)) {
      Cache<Long, String> payees = caches.getCache("payees", Long.class, String.class);
      payees.put(1L, "ann");
      return payees.get(1L) + " " + payees.get(2L);
    }
  }
}
