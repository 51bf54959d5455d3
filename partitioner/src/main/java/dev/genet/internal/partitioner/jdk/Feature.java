package dev.genet.internal.partitioner.jdk;

import java.util.Arrays;
import java.util.Locale;

/** What an application may have, of which the shredding rules ask with {@code has:}. */
public enum Feature {
  NATIVES,
  OLD_CLASSES,
  OTHER_PACKAGES,
  TAINT,
  OWNER,
  KEYED_MOUNTS,
  SHARED_STATICS,
  MENDING,
  CONSTANTS,
  HASH_TABLES,
  SERIAL_TABLES,
  OVERRIDES,
  SERIAL_CONSTRUCTORS,
  LOCALES,
  PARALLEL_STREAMS,
  CLASS_CODECS,
  COMPANIONS,
  CONTAINER_CODECS,
  BUFFER_CODECS,
  TIME_CODECS,
  KEY_CODECS;

  static boolean isCondition(String word) {
    return Arrays.stream(values()).anyMatch(feature -> feature.condition().equals(word));
  }

  public String condition() {
    return "has:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
