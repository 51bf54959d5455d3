package dev.genet.internal.model.cache;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * What one build has read and would store. If a file changes while the build runs, a result may be
 * of other bytes than its key says, and so none is kept.
 */
final class Transaction {
  final Map<List<Path>, String> digests = new ConcurrentHashMap<>();
  final Queue<Store.Draft> drafts = new ConcurrentLinkedQueue<>();

  private final Map<List<Path>, Snapshot> watched = new ConcurrentHashMap<>();
  private final Clock clock;
  private final Instant start;

  Transaction(Clock clock) {
    this.clock = clock;
    start = clock.instant();
  }

  void watch(Snapshot snapshot) {
    watched.putIfAbsent(snapshot.roots(), snapshot);
  }

  boolean isUndisturbed() {
    try {
      for (Snapshot snapshot : watched.values()) {
        if (snapshot.changedBetween(start, clock.instant()) || !snapshot.isCurrent()) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  void end() {
    if (!drafts.isEmpty()) {
      drafts.forEach(isUndisturbed() ? Store.Draft::publish : Store.Draft::discard);
    }
  }
}
