// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENCARDTABLE_INLINE_HPP
#define SHARE_GC_THREEGEN_THREEGENCARDTABLE_INLINE_HPP

#include "gc/threegen/threeGenCardTable.hpp"

#include "memory/iterator.inline.hpp"
#include "oops/oop.inline.hpp"

// Goes downwards, since an instance's last fields may lie on later cards, whose cleaning would
// undo what the closure remembers of them.
template <typename Closure>
inline void ThreeGenCardTable::scan(MemRegion region, Target target, bool clean,
                                    const ThreeGenObjectStarts& starts, Closure* closure) {
  if (region.is_empty()) {
    return;
  }
  CardValue* const first = byte_for(region.start());
  HeapWord* unseen_end = region.end();
  CardValue* card = byte_after(region.last());
  while ((card = skip_back_to(target, first, card)) > first) {
    HeapWord* const run_end = MIN2(addr_for(card - 1) + ThreeGenCardWords, region.end());
    for (; card > first && leads(card[-1], target); card--) {
      if (clean) {
        card[-1] = clean_card;
      }
    }
    HeapWord* const run_start = addr_for(card);
    for (HeapWord* start = starts.object_around(run_start); start < run_end; ) {
      const oop obj = cast_to_oop(start);
      HeapWord* const end = start + size_t(obj->size());
      if (start >= run_start && end <= run_end) {
        obj->oop_iterate(closure);
      } else {
        obj->oop_iterate(closure, MemRegion(run_start, obj->is_objArray() ? run_end : unseen_end));
      }
      start = end;
    }
    unseen_end = run_start;
  }
}

#endif // SHARE_GC_THREEGEN_THREEGENCARDTABLE_INLINE_HPP
