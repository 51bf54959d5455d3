// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENCOMPACTOR_HPP
#define SHARE_GC_THREEGEN_THREEGENCOMPACTOR_HPP

#include "gc/threegen/threeGenGenerations.hpp"

// Slides all that is marked down to `bottom`, in one pass that also corrects its fields. The order
// stays, so the oldest objects are the lowest. Afterwards the new generation is empty.
class ThreeGenCompactor : public StackObj {
  template <bool InOld> class Fields;

  ThreeGenGenerations& _generations;
  HeapWord* const _bottom;
  // An object that then starts below this is old.
  HeapWord* _old_limit;
  // Where the next object goes, and where the last old one ends.
  HeapWord* _top;
  HeapWord* _old_top;

  HeapWord* choose_old_limit(HeapWord* final_top) const;
  void correct_roots();
  void move(MemRegion region);

public:
  ThreeGenCompactor(ThreeGenGenerations& generations, HeapWord* bottom);

  void compact();
};

#endif // SHARE_GC_THREEGEN_THREEGENCOMPACTOR_HPP
