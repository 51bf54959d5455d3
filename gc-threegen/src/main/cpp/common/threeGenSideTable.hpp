// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENSIDETABLE_HPP
#define SHARE_GC_THREEGEN_THREEGENSIDETABLE_HPP

#include "gc/threegen/threeGenPort.hpp"
#include "runtime/java.hpp"
#include "runtime/os.hpp"

const size_t ThreeGenCardShift = 9;
const size_t ThreeGenCardSize = 1 << ThreeGenCardShift;
const size_t ThreeGenCardWords = ThreeGenCardSize / HeapWordSize;

// One entry for each card of the heap. Entries start as zeroes, and take memory once committed.
template <typename Entry>
class ThreeGenSideTable {
  // Where the entry of address 0 would be.
  Entry* _base;

  static size_t index_of(const void* address) { return uintptr_t(address) >> ThreeGenCardShift; }

public:
  explicit ThreeGenSideTable(MemRegion heap) {
    const ReservedSpace space = ThreeGenPort::reserve((heap.byte_size() >> ThreeGenCardShift) * sizeof(Entry));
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
