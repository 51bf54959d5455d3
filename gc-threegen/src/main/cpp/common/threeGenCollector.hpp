// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENCOLLECTOR_HPP
#define SHARE_GC_THREEGEN_THREEGENCOLLECTOR_HPP

#include "gc/threegen/threeGenPolicy.hpp"
#include "gc/threegen/threeGenReferences.hpp"
#include "gc/threegen/threeGenScavenger.hpp"

// Runs collections. All of it is for the VM thread, at a safepoint.
class ThreeGenCollector : public CHeapObj<mtGC> {
  ThreeGenGenerations& _generations;
  ThreeGenPolicy _policy;
  ThreeGenReferences _references;
  ThreeGenScavenger _scavenger;

  void mark_and_compact(bool whole_heap, bool clear_soft);
  HeapWord* allocate(size_t words, bool in_eden_only);

public:
  explicit ThreeGenCollector(ThreeGenGenerations& generations);

  const ThreeGenPolicy& policy() const { return _policy; }

  // Does nothing, and returns false, while a thread is in a JNI critical region.
  bool collect(ThreeGenPause pause, bool clear_soft = false);

  // Collects ever more until there is room. Null if there is none, or if it cannot collect now.
  HeapWord* collect_and_allocate(size_t words, bool is_tlab);
};

#endif // SHARE_GC_THREEGEN_THREEGENCOLLECTOR_HPP
