// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENLIVEMAP_HPP
#define SHARE_GC_THREEGEN_THREEGENLIVEMAP_HPP

#include "gc/threegen/threeGenSideTable.hpp"
#include "utilities/count_trailing_zeros.hpp"

// A bit for each live word, from which an object's new address follows by counting. So compaction
// never reads a dead object and never changes a header: hashes, locks and taint labels just move.
class ThreeGenLiveMap {
  static const size_t BlockWords = 64;
  STATIC_ASSERT(BlockWords == ThreeGenCardWords);

  ThreeGenSideTable<uint64_t> _bits;
  // Of each block's first live word.
  ThreeGenSideTable<HeapWord*> _destinations;

  static uint64_t bit_of(const HeapWord* word) {
    return uint64_t(1) << (uintptr_t(word) / HeapWordSize % BlockWords);
  }
  static uint64_t bits_before(const HeapWord* word) { return bit_of(word) - 1; }

  // HotSpot is compiled for processors without this instruction, and counts slowly.
  static uint64_t count(uint64_t bits) {
    asm("popcnt %0, %0" : "+r"(bits) : : "cc");
    return bits;
  }

  HeapWord* next_unlike(uint64_t usual, HeapWord* from, HeapWord* end) const {
    while (from < end) {
      const uint64_t bits = (*_bits.at(from) ^ usual) & ~bits_before(from);
      from = align_down(from, ThreeGenCardSize);
      if (bits != 0) {
        return MIN2(from + count_trailing_zeros(bits), end);
      }
      from += BlockWords;
    }
    return end;
  }

public:
  explicit ThreeGenLiveMap(MemRegion heap) : _bits(heap), _destinations(heap) {}

  void commit(MemRegion region) {
    _bits.commit(region);
    _destinations.commit(region);
  }

  bool is_live(const HeapWord* word) const { return (*_bits.at(word) & bit_of(word)) != 0; }

  // Marks an object's first word without reading the object. False if it was marked already.
  bool try_mark_start(const HeapWord* start) {
    if (is_live(start)) {
      return false;
    }
    *_bits.at(start) |= bit_of(start);
    return true;
  }

  void mark_words(const HeapWord* start, size_t words) {
    const HeapWord* const last = start + words - 1;
    uint64_t bits = ~bits_before(start);
    uint64_t* block = _bits.at(start);
    for (uint64_t* const last_block = _bits.at(last); block < last_block; block++) {
      *block |= bits;
      bits = ~uint64_t(0);
    }
    *block |= bits & (bits_before(last) | bit_of(last));
  }

  // The first such word in [from, end), or `end`.
  HeapWord* next_live(HeapWord* from, HeapWord* end) const { return next_unlike(0, from, end); }
  HeapWord* next_dead(HeapWord* from, HeapWord* end) const { return next_unlike(~uint64_t(0), from, end); }

  // Lines up the region's live words at `destination`, and returns where they end.
  // Two regions must not share a block.
  HeapWord* plan(MemRegion region, HeapWord* destination) {
    if (!region.is_empty()) {
      HeapWord** entry = _destinations.at(region.start());
      for (const uint64_t* block = _bits.at(region.start()); block <= _bits.at(region.last()); block++) {
        *entry++ = destination;
        destination += count(*block);
      }
    }
    return destination;
  }

  // For a dead word, that of the next live one.
  HeapWord* destination_of(const HeapWord* word) const {
    return *_destinations.at(word) + count(*_bits.at(word) & bits_before(word));
  }

  void clear(MemRegion region) {
    if (!region.is_empty()) {
      memset(_bits.at(region.start()), 0, (_bits.at(region.last()) + 1 - _bits.at(region.start())) * sizeof(uint64_t));
    }
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENLIVEMAP_HPP
