// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENHEAP_HPP
#define SHARE_GC_THREEGEN_THREEGENHEAP_HPP

#include "gc/threegen/threeGenHeapPort.hpp"
#include "utilities/growableArray.hpp"

class ThreeGenCollector;
class ThreeGenGenerations;

// A heap for enclaves, where memory beyond the processor's cache is slow, and memory beyond the
// enclave page cache is far slower. The new generation fits the first, and the middle one the second.
// This class is HotSpot's view of it, and the threads' side of allocation.
class ThreeGenHeap : public ThreeGenHeapPort {
  friend class ThreeGenCollector;

  ThreeGenGenerations* _generations = nullptr;
  ThreeGenCollector* _collector = nullptr;

  HeapWord* allocate(size_t least, size_t wanted, size_t* taken, bool is_tlab);
  bool should_skip_eden(size_t words) const;

  HeapWord* allocate_new_tlab(size_t least, size_t wanted, size_t* taken) override;
  HeapWord* mem_allocate(size_t words, bool* overhead_limit_exceeded) override;
  void initialize_serviceability() override {}

public:
  static ThreeGenHeap* heap() { return named_heap<ThreeGenHeap>(CollectedHeap::ThreeGen); }

  Name kind() const override        { return CollectedHeap::ThreeGen; }
  const char* name() const override { return "ThreeGen"; }
  jint initialize() override;
  void post_initialize() override;

  size_t capacity() const override;
  size_t used() const override;
  size_t max_capacity() const override { return _reserved.byte_size(); }
  bool is_in(const void* address) const override;
  bool is_in_new(const void* address) const override;

  size_t tlab_capacity(Thread* thread) const override;
  size_t tlab_used(Thread* thread) const override;
  size_t unsafe_max_tlab_alloc(Thread* thread) const override;

  void collect(GCCause::Cause cause) override;
  void do_full_collection(bool clear_soft) override;

  void register_nmethod(nmethod* code) override;
  void unregister_nmethod(nmethod* code) override;
  void verify_nmethod(nmethod* code) override;

  void object_iterate(ObjectClosure* closure) override;
  void prepare_for_verify() override { ensure_parsability(/* retire_tlabs */ false); }
  void verify(VerifyOption option) override;

  void print_heap_on(outputStream* out) const override;
  bool print_location(outputStream* out, void* address) const override;
  void print_tracing_info() const override {}
  void gc_threads_do(ThreadClosure* closure) const override {}

  // The JVM is built without management, so nothing reads these.
  GrowableArray<GCMemoryManager*> memory_managers() override { return GrowableArray<GCMemoryManager*>(); }
  GrowableArray<MemoryPool*> memory_pools() override         { return GrowableArray<MemoryPool*>(); }
};

#endif // SHARE_GC_THREEGEN_THREEGENHEAP_HPP
