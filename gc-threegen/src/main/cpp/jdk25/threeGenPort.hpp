// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENPORT_HPP
#define SHARE_GC_THREEGEN_THREEGENPORT_HPP

#include "classfile/classLoaderDataGraph.hpp"
#include "classfile/systemDictionary.hpp"
#include "code/codeCache.hpp"
#include "code/nmethod.hpp"
#include "gc/shared/cardTable.hpp"
#include "gc/shared/classUnloadingContext.hpp"
#include "gc/shared/continuationGCSupport.inline.hpp"
#include "gc/shared/isGCActiveMark.hpp"
#include "gc/shared/referenceProcessor.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "memory/iterator.hpp"
#include "memory/memoryReserver.hpp"
#include "oops/klass.hpp"
#include "runtime/globals_extension.hpp"
#include "runtime/threads.hpp"
#include "runtime/vmOperation.hpp"

// What the collector asks of HotSpot 25, where releases differ. Each port has the same names.
class ThreeGenPort : AllStatic {
public:
  using ActiveMark = IsSTWGCActiveMark;
  static const VM_Operation::VMOp_Type AllocateOperation = VM_Operation::VMOp_SerialCollectForAllocation;
  static const VM_Operation::VMOp_Type CollectOperation = VM_Operation::VMOp_SerialGCCollect;

  // A closure that follows classes is also shown the code that a parked virtual thread is in.
  struct Closure : public BasicOopIterateClosure {
    explicit Closure(ReferenceDiscoverer* discoverer) : BasicOopIterateClosure(discoverer) {}
    void do_method(Method* method) final { method->record_gc_epoch(); }
    void do_nmethod(nmethod* code) final { code->follow_nmethod(this); }
  };

  // Memory and cards.

  static ReservedSpace reserve(size_t bytes) {
    return MemoryReserver::reserve(bytes, os::vm_allocation_granularity(), os::vm_page_size(), mtGC);
  }

  static void settle_card_size(size_t bytes) {
    FLAG_SET_ERGO(GCCardSizeInBytes, uint(bytes));
    CardTable::initialize_card_size();
  }

  struct Cards : public CardTable {
    using Address = const void*;
    explicit Cards(MemRegion heap) : CardTable(heap) {}

    void reserve() {
      initialize(_whole_heap.start(), _whole_heap.end());
      // The generations' borders move, so the barriers may write to any card.
      _covered[0] = _whole_heap;
    }
  };

  // Objects.

  static bool is_plain_instance(Klass* klass) { return klass->kind() == Klass::InstanceKlassKind; }
  static bool is_reference(Klass* klass)      { return klass->is_reference_instance_klass(); }

  // A chunk of a virtual thread's stack gets a bitmap of its references. Its pointers into the
  // middle of objects become offsets, so that those objects can move.
  static void prepare_to_move(oop obj) { ContinuationGCSupport::transform_stack_chunk(obj); }

  static void start_discovery(ReferenceProcessor& processor, bool clear_soft) {
    processor.start_discovery(clear_soft);
  }

  // No collection is postponed: the thread that asks for one first waits for all JNI critical regions.

  static bool postpones_collection()                                   { return false; }
  static bool is_collection_postponed()                                { return false; }
  static bool was_postponed(GCCause::Cause cause)                      { return false; }
  static bool is_stale_request(GCCause::Cause cause, uint collections) { return false; }
  static bool await_postponed_collection()                             { return true; }

  // Compiled code and classes.

  using CodeClosure = NMethodToOopClosure;
  using MarkingCodeClosure = MarkingNMethodClosure;

  static void all_code_do(CodeClosure* closure) { CodeCache::nmethods_do(closure); }
  static void forget_code_without_new_objects() { ScavengableNMethods::prune_nmethods_not_into_young(); }

  // Spans a collection that calls `unload`. Only these collections tell which code is in use.
  class UnloadingScope : public StackObj {
    ClassUnloadingContext _context{/* workers */ 1, /* unregister_nmethods_during_purge */ false,
                                   /* lock_nmethod_free_separately */ false};

  public:
    UnloadingScope() { CodeCache::on_gc_marking_cycle_start(); }

    ~UnloadingScope() {
      CodeCache::on_gc_marking_cycle_finish();
      CodeCache::arm_all_nmethods();
      ClassLoaderDataGraph::purge(/* at_safepoint */ true);
    }
  };

  static void unload(BoolObjectClosure* is_alive) {
    bool unloaded;
    {
      CodeCache::UnlinkingScope unlinking(is_alive);
      unloaded = SystemDictionary::do_unloading(nullptr);
      CodeCache::do_unloading(unloaded);
    }
    ClassUnloadingContext::context()->purge_nmethods();
    ScavengableNMethods::prune_unlinked_nmethods();
    ClassUnloadingContext::context()->free_nmethods();
    Klass::clean_weak_klass_links(unloaded);
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENPORT_HPP
