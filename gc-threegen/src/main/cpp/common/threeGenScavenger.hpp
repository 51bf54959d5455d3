// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENSCAVENGER_HPP
#define SHARE_GC_THREEGEN_THREEGENSCAVENGER_HPP

#include "gc/shared/ageTable.hpp"
#include "gc/threegen/threeGenGenerations.hpp"
#include "gc/threegen/threeGenReferences.hpp"

// A young collection: copies what is live in the new generation, breadth first, to the other
// survivor space or the middle generation. All of it must fit there.
class ThreeGenScavenger : public VoidClosure {
  class YoungFields;
  class TenuredFields;
  class LoaderRoots;
  class KeepAlive;
  class IsAlive;

  ThreeGenGenerations& _generations;
  ThreeGenReferences& _references;
  AgeTable _ages;
  uint _tenuring_age;
  // Copies from these on are yet to be scanned.
  HeapWord* _next_survivor;
  HeapWord* _next_promoted;

  inline HeapWord* forward(HeapWord* start);
  HeapWord* copy(oop obj);
  void scan_roots();

public:
  ThreeGenScavenger(ThreeGenGenerations& generations, ThreeGenReferences& references);

  void collect(bool clear_soft);

  // Scans copies until there are no more.
  void do_void() override;
};

#endif // SHARE_GC_THREEGEN_THREEGENSCAVENGER_HPP
