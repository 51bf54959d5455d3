// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENOPERATIONS_HPP
#define SHARE_GC_THREEGEN_THREEGENOPERATIONS_HPP

#include "gc/shared/gcVMOperations.hpp"
#include "gc/threegen/threeGenCollector.hpp"
#include "gc/threegen/threeGenPort.hpp"

// What a Java thread asks the VM thread to do.

class VM_ThreeGenAllocate : public VM_CollectForAllocation {
  ThreeGenCollector* const _collector;
  const bool _is_tlab;
  bool _has_collected = false;

public:
  VM_ThreeGenAllocate(ThreeGenCollector* collector, size_t words, bool is_tlab, uint collections) :
      VM_CollectForAllocation(words, collections, GCCause::_allocation_failure),
      _collector(collector),
      _is_tlab(is_tlab) {}

  VMOp_Type type() const override { return ThreeGenPort::AllocateOperation; }

  // If not, the thread tries again.
  bool has_collected() const { return _has_collected; }

  void doit() override {
    GCCauseSetter cause(Universe::heap(), _gc_cause);
    _result = _collector->collect_and_allocate(_word_size, _is_tlab);
    _has_collected = _result != nullptr || !ThreeGenPort::is_collection_postponed();
  }
};

class VM_ThreeGenCollect : public VM_GC_Operation {
  ThreeGenCollector* const _collector;

  static bool is_full(GCCause::Cause cause) {
    return !ThreeGenPort::was_postponed(cause) && cause != GCCause::_wb_young_gc && cause != GCCause::_scavenge_alot;
  }

public:
  VM_ThreeGenCollect(ThreeGenCollector* collector, GCCause::Cause cause, uint collections, uint full_collections) :
      VM_GC_Operation(collections, cause, full_collections, is_full(cause)), _collector(collector) {}

  VMOp_Type type() const override { return ThreeGenPort::CollectOperation; }

  void doit() override {
    GCCauseSetter cause(Universe::heap(), _gc_cause);
    _collector->collect(_full ? ThreeGenPause::Full : _collector->policy().next_pause(),
                        /* clear_soft */ _gc_cause == GCCause::_wb_full_gc);
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENOPERATIONS_HPP
