// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "gc/shared/cardTableBarrierSet.hpp"
#include "gc/shared/gcArguments.hpp"
#include "gc/shared/gcInitLogger.hpp"
#include "gc/shared/locationPrinter.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "gc/threegen/threeGenHeap.hpp"
#include "gc/threegen/threeGenOperations.hpp"
#include "gc/threegen/threeGenPort.hpp"
#include "gc/threegen/threeGenVerifier.hpp"
#include "logging/log.hpp"
#include "runtime/init.hpp"
#include "runtime/mutexLocker.hpp"
#include "runtime/vm_version.hpp"
#include "runtime/vmThread.hpp"

class ThreeGenInitLogger : public GCInitLogger {
  void print_gc_specific() override {
    log_info(gc, init)("New Generation: %zu%s",
                       byte_size_in_exact_unit(NewSize), exact_unit_for_byte_size(NewSize));
    log_info(gc, init)("Middle Generation: %zu%s",
                       byte_size_in_exact_unit(ThreeGenMiddleSize), exact_unit_for_byte_size(ThreeGenMiddleSize));
    const size_t old_size = MaxHeapSize - NewSize - ThreeGenMiddleSize;
    log_info(gc, init)("Old Generation: %zu%s",
                       byte_size_in_exact_unit(old_size), exact_unit_for_byte_size(old_size));
    log_info(gc, init)("Promotion Threshold: %zu%%", ThreeGenPromotionThreshold);
  }
};

class ThreeGenIsNew : public BoolObjectClosure {
  bool do_object_b(oop obj) override { return ThreeGenHeap::heap()->is_in_new(obj); }
};

static ThreeGenIsNew is_new;

jint ThreeGenHeap::initialize() {
  if (!VM_Version::supports_popcnt()) {
    vm_exit_during_initialization("The three-generation collector needs a processor with POPCNT");
  }
  initialize_reserved_region(Universe::reserve_heap(MaxHeapSize, HeapAlignment));
  _generations = new ThreeGenGenerations(_reserved);
  CardTableBarrierSet* const barriers = new CardTableBarrierSet(&_generations->cards());
  barriers->initialize();
  BarrierSet::set_barrier_set(barriers);
  ThreeGenInitLogger().print_all();
  return JNI_OK;
}

void ThreeGenHeap::post_initialize() {
  CollectedHeap::post_initialize();
  _collector = new ThreeGenCollector(*_generations);
  ScavengableNMethods::initialize(&is_new);
}

size_t ThreeGenHeap::capacity() const {
  return _generations->committed_words() * HeapWordSize;
}

size_t ThreeGenHeap::used() const {
  return _generations->tenured().byte_size() + _generations->new_used_words() * HeapWordSize;
}

bool ThreeGenHeap::is_in(const void* address) const {
  return _generations->contains(address);
}

bool ThreeGenHeap::is_in_new(const void* address) const {
  return _generations->new_region().contains(address);
}

// HotSpot divides by this, and eden shrinks to nothing in a full heap.
size_t ThreeGenHeap::tlab_capacity(Thread* thread) const {
  return MAX2(_generations->eden().capacity_words() * HeapWordSize, K);
}

size_t ThreeGenHeap::tlab_used(Thread* thread) const {
  return _generations->eden().used_words() * HeapWordSize;
}

size_t ThreeGenHeap::unsafe_max_tlab_alloc(Thread* thread) const {
  return _generations->eden().free_words() * HeapWordSize;
}

// Of an object that does not fit eden now: whether it should become tenured without a collection.
bool ThreeGenHeap::should_skip_eden(size_t words) const {
  return !is_init_completed() || ThreeGenPort::is_collection_postponed() ||
         (words > _generations->eden().capacity_words() && _collector->policy().middle_has_room(words));
}

HeapWord* ThreeGenHeap::allocate(size_t least, size_t wanted, size_t* taken, bool is_tlab) {
  while (true) {
    HeapWord* start = _generations->eden().claim(least, wanted, taken);
    if (start != nullptr) {
      return start;
    }
    uint collections;
    bool must_wait;
    {
      MutexLocker lock(Heap_lock);
      // Another thread may have collected meanwhile.
      start = _generations->eden().claim(least, wanted, taken);
      if (start == nullptr && !is_tlab && should_skip_eden(wanted)) {
        start = _generations->allocate_tenured(wanted);
      }
      collections = total_collections();
      must_wait = ThreeGenPort::is_collection_postponed();
    }
    if (start != nullptr || (is_tlab && (must_wait || !is_init_completed()))) {
      return start;
    }
    if (must_wait) {
      if (!ThreeGenPort::await_postponed_collection()) {
        return nullptr;
      }
      continue;
    }
    VM_ThreeGenAllocate operation(_collector, wanted, is_tlab, collections);
    VMThread::execute(&operation);
    if (operation.has_collected()) {
      *taken = wanted;
      return operation.result();
    }
  }
}

HeapWord* ThreeGenHeap::allocate_new_tlab(size_t least, size_t wanted, size_t* taken) {
  size_t words;
  HeapWord* const start = allocate(least, wanted, &words, /* is_tlab */ true);
  *taken = start == nullptr ? 0 : words;
  return start;
}

HeapWord* ThreeGenHeap::mem_allocate(size_t words, bool* overhead_limit_exceeded) {
  *overhead_limit_exceeded = false;
  size_t taken;
  return allocate(words, words, &taken, /* is_tlab */ false);
}

void ThreeGenHeap::collect(GCCause::Cause cause) {
  uint collections;
  uint full_collections;
  {
    MutexLocker lock(Heap_lock);
    collections = total_collections();
    full_collections = total_full_collections();
  }
  if (!ThreeGenPort::is_stale_request(cause, collections)) {
    VM_ThreeGenCollect operation(_collector, cause, collections, full_collections);
    VMThread::execute(&operation);
  }
}

void ThreeGenHeap::do_full_collection(bool clear_soft) {
  _collector->collect(ThreeGenPause::Full, clear_soft);
}

void ThreeGenHeap::register_nmethod(nmethod* code)   { ScavengableNMethods::register_nmethod(code); }
void ThreeGenHeap::unregister_nmethod(nmethod* code) { ScavengableNMethods::unregister_nmethod(code); }
void ThreeGenHeap::verify_nmethod(nmethod* code)     { ScavengableNMethods::verify_nmethod(code); }

void ThreeGenHeap::object_iterate(ObjectClosure* closure) {
  _generations->objects_do(closure);
}

void ThreeGenHeap::verify(VerifyOption option) {
  ThreeGenVerifier verifier(*_generations);
  object_iterate(&verifier);
}

void ThreeGenHeap::print_heap_on(outputStream* out) const {
  if (_generations != nullptr) {
    _generations->print_on(out);
  }
}

bool ThreeGenHeap::print_location(outputStream* out, void* address) const {
  if (!_reserved.contains(address)) {
    return false;
  }
  out->print_cr(PTR_FORMAT " is in the heap", p2i(address));
  if (LocationPrinter::is_valid_obj(address)) {
    cast_to_oop(address)->print_on(out);
  }
  return true;
}
