// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENHEAPPORT_HPP
#define SHARE_GC_THREEGEN_THREEGENHEAPPORT_HPP

#include "gc/shared/collectedHeap.hpp"
#include "gc/shared/softRefPolicy.hpp"
#include "memory/metaspaceUtils.hpp"

// The methods of a heap that only HotSpot 17 has.
class ThreeGenHeapPort : public CollectedHeap {
  SoftRefPolicy _soft_ref_policy;

public:
  virtual bool is_in_new(const void* address) const = 0;
  virtual void print_heap_on(outputStream* out) const = 0;

  bool is_maximal_no_gc() const override     { return true; }
  SoftRefPolicy* soft_ref_policy() override  { return &_soft_ref_policy; }
  void flush_nmethod(nmethod* code) override {}

  void print_before_gc() { print_heap_before_gc(); }
  void print_after_gc()  { print_heap_after_gc(); }

  void print_on(outputStream* out) const override {
    print_heap_on(out);
    MetaspaceUtils::print_on(out);
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENHEAPPORT_HPP
