package dev.genet.internal.tracker;

import org.jspecify.annotations.Nullable;

/** Finds the table of an array, and frees those of arrays that are gone. */
final class ElementTables {
  private static final int FIRST_SIZE = 1 << 10;
  private static final long BYTES_PER_SWEEP = 8 << 20;
  private static final int BYTES_PER_TABLE = 96;

  /** By identity hash: a locked array's mark word cannot say where its table is. */
  private static final @Nullable ElementTable[] PINNED = new ElementTable[1 << 12];

  private static volatile @Nullable ElementTable[] tables = new ElementTable[FIRST_SIZE];

  /** The same, for readers that can tell a stale entry. */
  private static @Nullable ElementTable[] unordered = tables;

  private static int nextFree;
  private static long bytesSinceSweep;

  private ElementTables() {}

  /** Null if the array's mark word has changed meanwhile. */
  static @Nullable ElementTable of(Object array, long mark) {
    if (Marks.isLocked(mark)) {
      return ofLocked(array);
    }
    ElementTable table = tables[Marks.tableOf(mark)];
    return Marks.of(array) == mark ? table : null;
  }

  /** Like {@link #of}, without ordering memory. Null wherever it is in doubt. */
  static @Nullable ElementTable guess(long mark) {
    @Nullable ElementTable[] all = unordered;
    int number = Marks.tableOf(mark);
    ElementTable table = Marks.isLocked(mark) || number >= all.length ? null : all[number];
    return table != null && table.hash == Marks.hashOf(mark) ? table : null;
  }

  /** Turns a run into a table, unless the mark word has changed meanwhile. */
  static synchronized void expand(Object array, long run, int length) {
    ElementTable table = new ElementTable(array, length);
    if (Marks.labelOf(run) != 0) {
      table.startWith(Marks.startOf(run), Marks.endOf(run, length), Marks.labelOf(run));
    }
    bytesSinceSweep += (long) length + BYTES_PER_TABLE;
    int number = freeNumber();
    tables[number] = table;
    if (Marks.replace(array, run, Marks.table(number))) {
      table.hash = System.identityHashCode(array);
    } else {
      tables[number] = null;
    }
  }

  static synchronized void collapse(Object array, long mark, ElementTable table, int label) {
    if (!table.pinned && Marks.replace(array, mark, Marks.run(label, 0, 0, 0))) {
      table.retired = true;
    }
  }

  static synchronized void pin(Object array, int length) {
    for (long mark = Marks.of(array); !Marks.isLocked(mark); mark = Marks.of(array)) {
      ElementTable table = Marks.isRun(mark) ? null : of(array, mark);
      if (table != null) {
        if (!table.pinned) {
          addPinned(array, table);
        }
        return;
      } else if (Marks.isRun(mark)) {
        expand(array, mark, length);
      }
    }
  }

  private static synchronized ElementTable ofLocked(Object array) {
    for (ElementTable table = PINNED[bucketOf(array)]; table != null; table = table.nextPinned) {
      if (table.refersTo(array)) {
        return table;
      }
    }
    // Native code has locked it, and its labels are out of reach.
    ElementTable unknown = new ElementTable(array, ArrayLabels.lengthOf(array));
    unknown.raise(0, unknown.labels.length, Tracker.everySource());
    return unknown;
  }

  private static void addPinned(Object array, ElementTable table) {
    int bucket = bucketOf(array);
    ElementTable last = table;
    for (ElementTable other = PINNED[bucket]; other != null; other = other.nextPinned) {
      if (!other.refersTo(null)) {
        last.nextPinned = other;
        last = other;
      }
    }
    last.nextPinned = null;
    table.pinned = true;
    PINNED[bucket] = table;
  }

  private static int bucketOf(Object array) {
    return System.identityHashCode(array) >> 1 & (PINNED.length - 1);
  }

  private static int freeNumber() {
    if (bytesSinceSweep > BYTES_PER_SWEEP + (long) tables.length * BYTES_PER_TABLE) {
      sweep();
    }
    while (true) {
      for (@Nullable ElementTable[] all = tables; nextFree < all.length; nextFree++) {
        if (all[nextFree] == null) {
          return nextFree++;
        }
      }
      sweep();
    }
  }

  private static void sweep() {
    @Nullable ElementTable[] all = tables;
    int used = 0;
    for (int i = 0; i < all.length; i++) {
      ElementTable table = all[i];
      if (table != null && (table.retired || table.refersTo(null))) {
        all[i] = null;
      } else if (table != null) {
        used++;
      }
    }
    if (used == Marks.MOST_TABLES) {
      throw new OutOfMemoryError("Too many arrays hold both secret and clean elements");
    } else if (used > all.length / 2 && all.length < Marks.MOST_TABLES) {
      @Nullable ElementTable[] larger = new ElementTable[2 * all.length];
      System.arraycopy(all, 0, larger, 0, all.length);
      tables = larger;
      unordered = larger;
    }
    nextFree = 0;
    bytesSinceSweep = 0;
  }
}
