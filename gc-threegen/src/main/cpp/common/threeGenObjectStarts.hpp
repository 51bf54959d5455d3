// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENOBJECTSTARTS_HPP
#define SHARE_GC_THREEGEN_THREEGENOBJECTSTARTS_HPP

#include "gc/threegen/threeGenSideTable.hpp"
#include "oops/oop.inline.hpp"

// Finds the object around an address of the middle or the old generation.
class ThreeGenObjectStarts {
  // How far before a card its first word's object starts. The largest array has about 2^31 words.
  ThreeGenSideTable<uint32_t> _words_back;

public:
  explicit ThreeGenObjectStarts(MemRegion heap) : _words_back(heap) {}

  void commit(MemRegion region) { _words_back.commit(region); }

  void record(HeapWord* start, size_t words) {
    for (HeapWord* card = align_up(start, ThreeGenCardSize);
         card < start + words;
         card += ThreeGenCardWords) {
      *_words_back.at(card) = uint32_t(card - start);
    }
  }

  HeapWord* object_around(const HeapWord* address) const {
    HeapWord* const card = align_down(const_cast<HeapWord*>(address), ThreeGenCardSize);
    HeapWord* start = card - *_words_back.at(card);
    while (start != address) {
      HeapWord* const next = start + size_t(cast_to_oop(start)->size());
      if (next > address) {
        break;
      }
      start = next;
    }
    return start;
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENOBJECTSTARTS_HPP
