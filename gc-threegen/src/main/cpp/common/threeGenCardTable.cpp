// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "gc/threegen/threeGenCardTable.hpp"
#include "gc/threegen/threeGenHeap.hpp"

bool ThreeGenCardTable::is_in_young(Address obj) const {
  return ThreeGenHeap::heap()->is_in_new(obj);
}

void ThreeGenCardTable::commit(MemRegion region) {
  os::commit_memory_or_exit(reinterpret_cast<char*>(byte_for(region.start())),
                            region.byte_size() >> ThreeGenCardShift, !ExecMem, "the card table");
  forget(region);
}

void ThreeGenCardTable::forget(MemRegion region) {
  HeapWord* const start = align_up(region.start(), ThreeGenCardSize);
  if (start < region.end()) {
    memset(byte_for(start), clean_card, byte_after(region.last()) - byte_for(start));
  }
}

// The card after the last one in [first, end) that leads to the target, or `first`.
CardTable::CardValue* ThreeGenCardTable::skip_back_to(Target target, CardValue* first, CardValue* end) {
  const uint64_t in_every_byte = target * UCONST64(0x0101010101010101);
  uint64_t rows[4];
  while (end > first && !leads(end[-1], target)) {
    end--;
    while (is_aligned(end, sizeof rows) && size_t(end - first) >= sizeof rows) {
      memcpy(rows, end - sizeof rows, sizeof rows);
      if ((rows[0] & rows[1] & rows[2] & rows[3] & in_every_byte) != in_every_byte) {
        break;
      }
      end -= sizeof rows;
    }
  }
  return end;
}
