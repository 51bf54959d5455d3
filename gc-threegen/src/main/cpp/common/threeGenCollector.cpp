// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "compiler/oopMap.hpp"
#include "gc/shared/gcId.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "gc/threegen/threeGenCollector.hpp"
#include "gc/threegen/threeGenCompactor.hpp"
#include "gc/threegen/threeGenHeap.hpp"
#include "gc/threegen/threeGenMarker.hpp"
#include "gc/threegen/threeGenPort.hpp"
#include "memory/metaspaceUtils.hpp"
#include "memory/resourceArea.hpp"
#include "memory/universe.hpp"
#include "utilities/stack.inline.hpp"

static const char* title_of(ThreeGenPause pause) {
  return pause == ThreeGenPause::Young ? "Pause Young" : pause == ThreeGenPause::Middle ? "Pause Middle" : "Pause Full";
}

// Logs how much each generation held at its construction and at its destruction.
class ThreeGenChangeLog : public StackObj {
  const ThreeGenGenerations& _generations;
  const size_t _new_before, _middle_before, _old_before;
  const MetaspaceCombinedStats _metaspace_before = MetaspaceUtils::get_combined_statistics();

  size_t new_used() const { return _generations.new_used_words() * HeapWordSize / K; }
  size_t middle_used() const { return _generations.middle().byte_size() / K; }
  size_t old_used() const { return _generations.old().byte_size() / K; }

public:
  explicit ThreeGenChangeLog(const ThreeGenGenerations& generations) :
      _generations(generations), _new_before(new_used()), _middle_before(middle_used()), _old_before(old_used()) {}

  ~ThreeGenChangeLog() {
    log_info(gc, heap)("New: %zuK->%zuK Middle: %zuK->%zuK"
                       " Old: %zuK->%zuK",
                       _new_before, new_used(), _middle_before, middle_used(), _old_before, old_used());
    MetaspaceUtils::print_metaspace_change(_metaspace_before);
  }
};

ThreeGenCollector::ThreeGenCollector(ThreeGenGenerations& generations) :
    _generations(generations), _policy(generations), _scavenger(generations, _references) {}

void ThreeGenCollector::mark_and_compact(bool whole_heap, bool clear_soft) {
  {
    GCTraceTime(Info, gc, phases) time("Mark");
    ThreeGenMarker(_generations, _references, whole_heap).mark(clear_soft);
  }
  GCTraceTime(Info, gc, phases) time("Compact");
  ThreeGenCompactor(_generations, (whole_heap ? _generations.old() : _generations.middle()).start()).compact();
}

bool ThreeGenCollector::collect(ThreeGenPause pause, bool clear_soft) {
  assert_at_safepoint();
  if (ThreeGenPort::postpones_collection()) {
    return false;
  }
  ThreeGenHeap* const heap = ThreeGenHeap::heap();
  const bool full = pause == ThreeGenPause::Full;
  ResourceMark resources;
  ThreeGenPort::ActiveMark active;
  GCIdMark id;
  GCTraceCPUTime cpu_time(nullptr);
  GCTraceTime(Info, gc) time(title_of(pause), nullptr, heap->gc_cause(), /* log_heap_usage */ true);
  ThreeGenChangeLog change(_generations);

  heap->print_before_gc();
  heap->ensure_parsability(/* retire_tlabs */ true);
  const bool verifying = heap->total_collections() >= VerifyGCStartAt;
  heap->increment_total_collections(full);
  if (verifying && VerifyBeforeGC) {
    Universe::verify("Before GC");
  }

  COMPILER2_PRESENT(DerivedPointerTable::clear();)
  if (pause == ThreeGenPause::Young) {
    _scavenger.collect(clear_soft);
  } else if (pause == ThreeGenPause::Middle) {
    mark_and_compact(/* whole_heap */ false, clear_soft);
  } else {
    ThreeGenPort::UnloadingScope unloading;
    mark_and_compact(/* whole_heap */ true, clear_soft);
  }
  COMPILER2_PRESENT(DerivedPointerTable::update_pointers();)

  if (full) {
    MetaspaceGC::compute_new_size();
    heap->update_capacity_and_used_at_gc();
    heap->record_whole_heap_examined_timestamp();
  }
  if (pause != ThreeGenPause::Young) {
    _policy.record_compaction(pause);
  }
  heap->resize_all_tlabs();
  if (verifying && VerifyAfterGC) {
    Universe::verify("After GC");
  }
  heap->print_after_gc();
  return true;
}

HeapWord* ThreeGenCollector::allocate(size_t words, bool in_eden_only) {
  HeapWord* const start = _generations.eden().allocate(words);
  return start != nullptr || in_eden_only ? start : _generations.allocate_tenured(words);
}

HeapWord* ThreeGenCollector::collect_and_allocate(size_t words, bool is_tlab) {
  ThreeGenPause pause = words > _generations.eden().capacity_words() ? _policy.next_compaction() : _policy.next_pause();
  if (!collect(pause)) {
    return nullptr;
  }
  HeapWord* start = allocate(words, is_tlab);
  // A thread without a buffer asks again, for just its object.
  if (start != nullptr || is_tlab) {
    return start;
  }
  if (pause != ThreeGenPause::Full) {
    collect(ThreeGenPause::Full);
    start = allocate(words, is_tlab);
  }
  if (start == nullptr) {
    collect(ThreeGenPause::Full, /* clear_soft */ true);
    start = allocate(words, is_tlab);
  }
  return start;
}
