package app;

import com.github.benmanes.caffeine.cache.*;
import java.time.Duration;

public class Work {
  public static String run() throws Exception {
    LoadingCache<String, Integer> lengths =
        Caffeine.newBuilder().maximumSize(100).expireAfterWrite(Duration.ofHours(1)).recordStats().build(String::length);
    return lengths.get("ann") + " " + lengths.get("ann") + " " + lengths.stats().hitCount();
  }
}
