// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "gc/shared/cardTable.hpp"
#include "gc/threegen/threeGenArguments.hpp"
#include "gc/threegen/threeGenHeap.hpp"
#include "gc/threegen/threeGenPort.hpp"
#include "gc/threegen/threeGenSideTable.hpp"
#include "logging/log.hpp"
#include "runtime/globals_extension.hpp"
#include "runtime/java.hpp"

#include <unistd.h>

static const size_t GenerationGrain = 64 * K;

// A server's cache can be larger than the middle generation, and is shared by many cores.
static size_t default_new_size() {
  const long cache = sysconf(_SC_LEVEL3_CACHE_SIZE);
  return MIN3(cache > 0 ? size_t(cache) : 8 * M, MAX2(ThreeGenMiddleSize / 4, M), MaxHeapSize / 8);
}

void ThreeGenArguments::initialize_alignments() {
  ThreeGenPort::settle_card_size(ThreeGenCardSize);
  SpaceAlignment = GenerationGrain;
  // So that each step of committing covers whole pages of the side tables.
  HeapAlignment = compute_heap_alignment();
}

void ThreeGenArguments::initialize_heap_flags_and_sizes() {
  GCArguments::initialize_heap_flags_and_sizes();
  if (SurvivorRatio < 1) {
    vm_exit_during_initialization("SurvivorRatio must be at least 1");
  }

  size_t new_size = !FLAG_IS_DEFAULT(MaxNewSize) ? MaxNewSize
                  : !FLAG_IS_DEFAULT(NewSize)    ? NewSize
                                                 : default_new_size();
  if (new_size >= MaxHeapSize) {
    log_warning(gc, ergo)("The new generation must be smaller than the heap, and gets half of it");
    new_size = MaxHeapSize / 2;
  }
  new_size = align_down_bounded(new_size, GenerationGrain);
  FLAG_SET_ERGO(NewSize, new_size);
  FLAG_SET_ERGO(MaxNewSize, new_size);

  const size_t rest = MaxHeapSize - new_size;
  const size_t middle_size = MIN2(ThreeGenMiddleSize, FLAG_IS_DEFAULT(ThreeGenMiddleSize) ? rest / 2 : rest);
  FLAG_SET_ERGO(ThreeGenMiddleSize, align_down_bounded(middle_size, GenerationGrain));
}

size_t ThreeGenArguments::conservative_max_heap_alignment() {
  return CardTable::ct_max_alignment_constraint();
}

CollectedHeap* ThreeGenArguments::create_heap() {
  return new ThreeGenHeap();
}
