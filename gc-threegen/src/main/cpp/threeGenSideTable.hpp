// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENSIDETABLE_HPP
#define SHARE_GC_THREEGEN_THREEGENSIDETABLE_HPP

#include "gc/shared/cardTable.hpp"
#include "memory/virtualspace.hpp"
#include "runtime/java.hpp"
#include "runtime/os.hpp"

// One entry for each card of the heap. Entries start as zeroes, and take memory once committed.
template <typename Entry>
class ThreeGenSideTable {
  // Where the entry of address 0 would be.
  Entry* _base;

  static size_t index_of(const void* address) { return uintptr_t(address) >> CardTable::card_shift; }

public:
  explicit ThreeGenSideTable(MemRegion heap) {
    ReservedSpace space((heap.byte_size() >> CardTable::card_shift) * sizeof(Entry), os::vm_page_size());
    if (!space.is_reserved()) {
      vm_exit_during_initialization("Could not reserve enough space for the collector's tables");
    }
    _base = reinterpret_cast<Entry*>(space.base()) - index_of(heap.start());
  }

  Entry* at(const void* address) const { return _base + index_of(address); }

  void commit(MemRegion region) {
    os::commit_memory_or_exit(reinterpret_cast<char*>(at(region.start())),
                              (at(region.end()) - at(region.start())) * sizeof(Entry),
                              !ExecMem, "the collector's tables");
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENSIDETABLE_HPP
