// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENHEAPPORT_HPP
#define SHARE_GC_THREEGEN_THREEGENHEAPPORT_HPP

#include "gc/shared/barrierSet.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/gcLocker.inline.hpp"
#include "oops/stackChunkOop.hpp"

// The methods of a heap that only HotSpot 25 has.
class ThreeGenHeapPort : public CollectedHeap {
public:
  ThreeGenHeapPort() { GCLocker::initialize(); }

  virtual bool is_in_new(const void* address) const = 0;

  // A virtual thread's frames are copied into a new chunk without marking any card.
  bool requires_barriers(stackChunkOop chunk) const override { return !is_in_new(chunk); }

  void pin_object(JavaThread* thread, oop obj) override   { GCLocker::enter(thread); }
  void unpin_object(JavaThread* thread, oop obj) override { GCLocker::exit(thread); }

  void print_gc_on(outputStream* out) const override {
    if (BarrierSet::barrier_set() != nullptr) {
      BarrierSet::barrier_set()->print_on(out);
    }
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENHEAPPORT_HPP
