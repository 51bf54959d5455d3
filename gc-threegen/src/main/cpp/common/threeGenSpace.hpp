// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENSPACE_HPP
#define SHARE_GC_THREEGEN_THREEGENSPACE_HPP

#include "gc/shared/gc_globals.hpp"
#include "memory/memRegion.hpp"
#include "runtime/atomic.hpp"
#include "utilities/copy.hpp"

// A part of the new generation, filled from its bottom.
class ThreeGenSpace {
  HeapWord* _bottom = nullptr;
  HeapWord* volatile _top = nullptr;
  HeapWord* _end = nullptr;

public:
  void place(HeapWord* bottom, HeapWord* end) {
    _bottom = _top = bottom;
    _end = end;
  }

  void clear() {
    if (ZapUnusedHeapArea) {
      Copy::fill_to_words(_bottom, used_words(), badHeapWordVal);
    }
    _top = _bottom;
  }

  HeapWord* bottom() const      { return _bottom; }
  HeapWord* top() const         { return Atomic::load(&_top); }
  MemRegion used_region() const { return MemRegion(_bottom, top()); }
  size_t capacity_words() const { return pointer_delta(_end, _bottom); }
  size_t used_words() const     { return pointer_delta(top(), _bottom); }
  size_t free_words() const     { return pointer_delta(_end, top()); }

  // For the collector, which runs alone.
  HeapWord* allocate(size_t words) {
    HeapWord* const start = _top;
    if (words > pointer_delta(_end, start)) {
      return nullptr;
    }
    _top = start + words;
    return start;
  }

  // For any thread. Takes as much of `wanted` as is left, if that is at least `least`.
  HeapWord* claim(size_t least, size_t wanted, size_t* taken) {
    while (true) {
      HeapWord* const start = top();
      *taken = MIN2(wanted, pointer_delta(_end, start));
      if (*taken < least) {
        return nullptr;
      }
      if (Atomic::cmpxchg(&_top, start, start + *taken) == start) {
        return start;
      }
    }
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENSPACE_HPP
