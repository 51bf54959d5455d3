// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENPORT_HPP
#define SHARE_GC_THREEGEN_THREEGENPORT_HPP

#include "classfile/classLoaderDataGraph.hpp"
#include "classfile/systemDictionary.hpp"
#include "code/codeCache.hpp"
#include "gc/shared/cardTable.hpp"
#include "gc/shared/gcLocker.inline.hpp"
#include "gc/shared/isGCActiveMark.hpp"
#include "gc/shared/referenceProcessor.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "memory/iterator.hpp"
#include "memory/virtualspace.hpp"
#include "oops/klass.hpp"
#include "runtime/thread.hpp"
#include "runtime/vmOperation.hpp"

// What the collector asks of HotSpot 17, where releases differ. Each port has the same names.
class ThreeGenPort : AllStatic {
public:
  using ActiveMark = IsGCActiveMark;
  using Closure = BasicOopIterateClosure;
  static const VM_Operation::VMOp_Type AllocateOperation = VM_Operation::VMOp_GenCollectForAllocation;
  static const VM_Operation::VMOp_Type CollectOperation = VM_Operation::VMOp_GenCollectFull;

  // Memory and cards.

  static ReservedSpace reserve(size_t bytes) { return ReservedSpace(bytes, os::vm_page_size()); }
  static void settle_card_size(size_t bytes) { guarantee(bytes == CardTable::card_size, "it is fixed"); }

  struct Cards : public CardTable {
    using Address = oop;
    explicit Cards(MemRegion heap) : CardTable(heap) {}
    void reserve() { initialize(); }
  };

  // Objects.

  static bool is_plain_instance(Klass* klass) { return klass->id() == InstanceKlassID; }
  static bool is_reference(Klass* klass)      { return klass->id() == InstanceRefKlassID; }
  static void prepare_to_move(oop obj) {}

  static void start_discovery(ReferenceProcessor& processor, bool clear_soft) {
    processor.enable_discovery();
    processor.setup_policy(clear_soft);
  }

  // A collection that meets a JNI critical region is postponed. The last thread to leave asks for it.

  static bool postpones_collection()              { return GCLocker::check_active_before_gc(); }
  static bool is_collection_postponed()           { return GCLocker::is_active_and_needs_gc(); }
  static bool was_postponed(GCCause::Cause cause) { return cause == GCCause::_gc_locker; }

  static bool is_stale_request(GCCause::Cause cause, uint collections) {
    return GCLocker::should_discard(cause, collections);
  }

  // False if it waits for this very thread.
  static bool await_postponed_collection() {
    if (JavaThread::current()->in_critical()) {
      return false;
    }
    GCLocker::stall_until_clear();
    return true;
  }

  // Compiled code and classes.

  using CodeClosure = CodeBlobToOopClosure;

  // The sweeper, not the collector, finds out which code is in use.
  struct MarkingCodeClosure : public MarkingCodeBlobClosure {
    MarkingCodeClosure(OopClosure* fields, bool fix_relocations, bool keep_alive) :
        MarkingCodeBlobClosure(fields, fix_relocations) {}
  };

  static void all_code_do(CodeClosure* closure) { CodeCache::blobs_do(closure); }
  static void forget_code_without_new_objects() { ScavengableNMethods::prune_nmethods(); }

  // Spans a collection that calls `unload`.
  struct UnloadingScope : public StackObj {
    ~UnloadingScope() { ClassLoaderDataGraph::purge(/* at_safepoint */ true); }
  };

  static void unload(BoolObjectClosure* is_alive) {
    const bool unloaded = SystemDictionary::do_unloading(nullptr);
    CodeCache::do_unloading(is_alive, unloaded);
    Klass::clean_weak_klass_links(unloaded);
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENPORT_HPP
