// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "gc/shared/gcArguments.hpp"
#include "gc/threegen/threeGenGenerations.hpp"
#include "runtime/safepoint.hpp"
#include "utilities/ostream.hpp"

ThreeGenGenerations::ThreeGenGenerations(MemRegion heap) :
    _heap(heap),
    _middle_bottom(heap.start()),
    _middle_top(heap.start()),
    _uncommitted_start(heap.start()),
    _uncommitted_end(align_down(heap.end() - NewSize / HeapWordSize, HeapAlignment)),
    _cards(heap),
    _starts(heap),
    _live(heap) {
  _cards.reserve();
  commit(MemRegion(_uncommitted_end, heap.end()));
  place_new();
  const size_t initial_words = InitialHeapSize / HeapWordSize;
  prepare_to_tenure(initial_words - MIN2(initial_words, committed_words()));
}

void ThreeGenGenerations::commit(MemRegion region) {
  os::commit_memory_or_exit(reinterpret_cast<char*>(region.start()), region.byte_size(),
                            HeapAlignment, !ExecMem, "the Java heap");
  if (AlwaysPreTouch) {
    os::pretouch_memory(region.start(), region.end());
  }
  _cards.commit(region);
  _starts.commit(region);
  _live.commit(region);
}

void ThreeGenGenerations::place_new() {
  HeapWord* const end = _heap.end();
  HeapWord* const usual_bottom = end - NewSize / HeapWordSize;
  HeapWord* const bottom = MAX2(usual_bottom, align_up(_middle_top, ThreeGenCardSize));
  // Without room to promote there are no young collections, and so no survivors.
  const size_t survivor_words = bottom > usual_bottom ? 0 :
      align_down(NewSize / (MIN2(SurvivorRatio, NewSize) + 2), ThreeGenCardSize) / HeapWordSize;
  _eden.place(bottom, end - 2 * survivor_words);
  _survivors.place(end - 2 * survivor_words, end - survivor_words);
  _next_survivors.place(end - survivor_words, end);
}

bool ThreeGenGenerations::contains(const void* address) const {
  return tenured().contains(address) ||
         _eden.used_region().contains(address) ||
         _survivors.used_region().contains(address) ||
         _next_survivors.used_region().contains(address);
}

void ThreeGenGenerations::prepare_to_tenure(size_t words) {
  HeapWord* const top = _middle_top + MIN2(words, pointer_delta(_heap.end(), _middle_top));
  HeapWord* const end = MIN2(align_up(top, HeapAlignment), _uncommitted_end);
  if (end > _uncommitted_start) {
    commit(MemRegion(_uncommitted_start, end));
    _uncommitted_start = end;
  }
}

HeapWord* ThreeGenGenerations::allocate_tenured(size_t words) {
  if (words > tenured_free_words()) {
    // Only at a safepoint is nobody about to allocate in eden.
    if (!SafepointSynchronize::is_at_safepoint() || new_used_words() > 0 ||
        words > pointer_delta(_heap.end(), _middle_top)) {
      return nullptr;
    }
    _middle_top += words;
    place_new();
    _middle_top -= words;
  }
  prepare_to_tenure(words);
  return tenure(words);
}

void ThreeGenGenerations::finish_scavenge() {
  _eden.clear();
  _survivors.clear();
  swap(_survivors, _next_survivors);
}

void ThreeGenGenerations::finish_compaction(HeapWord* middle_bottom, HeapWord* middle_top) {
  _middle_bottom = middle_bottom;
  _middle_top = middle_top;
  place_new();
}

void ThreeGenGenerations::objects_do(ObjectClosure* closure) const {
  const MemRegion regions[] = {tenured(), _eden.used_region(), _survivors.used_region()};
  for (const MemRegion& region : regions) {
    for (HeapWord* start = region.start(); start < region.end(); ) {
      const oop obj = cast_to_oop(start);
      start += size_t(obj->size());
      closure->do_object(obj);
    }
  }
}

static void print_generation(outputStream* out, const char* name, MemRegion region,
                             size_t used_words, size_t capacity_words) {
  out->print_cr(" %-6s generation   total %zuK, used %zuK [" PTR_FORMAT ", " PTR_FORMAT ")",
                name, capacity_words * HeapWordSize / K, used_words * HeapWordSize / K,
                p2i(region.start()), p2i(region.end()));
}

void ThreeGenGenerations::print_on(outputStream* out) const {
  const size_t middle_words = MAX2(middle().word_size(),
                                   MIN2(middle_capacity_words(), middle().word_size() + tenured_free_words()));
  print_generation(out, "new", new_region(), new_used_words(), new_region().word_size());
  print_generation(out, "middle", middle(), middle().word_size(), middle_words);
  print_generation(out, "old", old(), old().word_size(),
                   _heap.word_size() - new_region().word_size() - middle_words);
}
