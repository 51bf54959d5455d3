// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENGENERATIONS_HPP
#define SHARE_GC_THREEGEN_THREEGENGENERATIONS_HPP

#include "gc/threegen/threeGenCardTable.hpp"
#include "gc/threegen/threeGenLiveMap.hpp"
#include "gc/threegen/threeGenObjectStarts.hpp"
#include "gc/threegen/threeGenSpace.hpp"

// The heap's layout, oldest first:
//
//   | old | middle |       free       | eden | survivors | survivors |
//
// The middle generation is a window that slides up as its oldest objects are promoted, so promotion
// copies nothing. When the free part runs out, the new generation gives way, and the whole heap can
// fill. Old and middle together are "tenured".
class ThreeGenGenerations : public CHeapObj<mtGC> {
  const MemRegion _heap;
  HeapWord* _middle_bottom;
  HeapWord* _middle_top;
  // What lies between these has no memory yet.
  HeapWord* _uncommitted_start;
  HeapWord* _uncommitted_end;

  ThreeGenSpace _eden;
  ThreeGenSpace _survivors;
  ThreeGenSpace _next_survivors;

  ThreeGenCardTable _cards;
  ThreeGenObjectStarts _starts;
  ThreeGenLiveMap _live;

  void commit(MemRegion region);
  void place_new();

public:
  explicit ThreeGenGenerations(MemRegion heap);

  const ThreeGenSpace& eden() const { return _eden; }

  ThreeGenSpace& eden()           { return _eden; }
  ThreeGenSpace& survivors()      { return _survivors; }
  ThreeGenSpace& next_survivors() { return _next_survivors; }
  ThreeGenCardTable& cards()      { return _cards; }
  ThreeGenObjectStarts& starts()  { return _starts; }
  ThreeGenLiveMap& live()         { return _live; }

  MemRegion old() const     { return MemRegion(_heap.start(), _middle_bottom); }
  MemRegion middle() const  { return MemRegion(_middle_bottom, _middle_top); }
  MemRegion tenured() const { return MemRegion(_heap.start(), _middle_top); }
  // With its unused parts.
  MemRegion new_region() const { return MemRegion(_eden.bottom(), _heap.end()); }

  static size_t middle_capacity_words() { return ThreeGenMiddleSize / HeapWordSize; }
  size_t new_used_words() const         { return _eden.used_words() + _survivors.used_words(); }
  size_t tenured_free_words() const     { return pointer_delta(_eden.bottom(), _middle_top); }
  size_t committed_words() const {
    return _heap.word_size() - pointer_delta(_uncommitted_end, _uncommitted_start);
  }
  bool contains(const void* address) const;

  // Gives memory to as many words after the middle generation.
  void prepare_to_tenure(size_t words);

  // The room must be there, and prepared.
  HeapWord* tenure(size_t words) {
    assert(words <= tenured_free_words(), "a promotion cannot fail");
    HeapWord* const start = _middle_top;
    _middle_top += words;
    _starts.record(start, words);
    return start;
  }

  // Takes from the new generation too, if that is empty. Null without room.
  HeapWord* allocate_tenured(size_t words);

  void finish_scavenge();

  // Until it is finished, addresses from before and after the compaction are both in the heap.
  void begin_compaction(HeapWord* middle_top) { _middle_top = MAX2(_middle_top, middle_top); }
  void finish_compaction(HeapWord* middle_bottom, HeapWord* middle_top);

  void objects_do(ObjectClosure* closure) const;
  void print_on(outputStream* out) const;
};

#endif // SHARE_GC_THREEGEN_THREEGENGENERATIONS_HPP
