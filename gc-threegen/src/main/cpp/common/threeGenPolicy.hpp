// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENPOLICY_HPP
#define SHARE_GC_THREEGEN_THREEGENPOLICY_HPP

#include "gc/threegen/threeGenGenerations.hpp"

enum class ThreeGenPause { Young, Middle, Full };

// Chooses the cheapest collection that will do. A full one is considered only once the old generation
// leaves the middle one less than its size. A yield is the room after a collection, per word kept.
class ThreeGenPolicy {
  const ThreeGenGenerations& _generations;
  // Of the last compaction, in words.
  size_t _room = SIZE_MAX;
  double _full_yield = 1;
  // The work of crowded middle collections since the last full one, in words.
  size_t _crowded_work = 0;
  bool _full_is_due = false;

public:
  explicit ThreeGenPolicy(const ThreeGenGenerations& generations) : _generations(generations) {}

  bool middle_has_room(size_t words) const {
    return _generations.middle().word_size() + words <= _generations.middle_capacity_words();
  }

  // Even if all of the new generation survives, so that no promotion fails.
  bool can_scavenge() const { return _generations.new_used_words() <= _generations.tenured_free_words(); }

  ThreeGenPause next_pause() const {
    // A new generation as large as the middle one must still get young collections.
    const size_t expected = MIN2(_generations.new_used_words(), _generations.middle_capacity_words() / 4);
    return can_scavenge() && middle_has_room(expected) ? ThreeGenPause::Young : next_compaction();
  }

  ThreeGenPause next_compaction() const { return _full_is_due ? ThreeGenPause::Full : ThreeGenPause::Middle; }

  void record_compaction(ThreeGenPause pause) {
    const size_t work_of_roots = M / HeapWordSize;
    const size_t room = _generations.tenured_free_words() + _generations.eden().capacity_words();
    const size_t work = _generations.middle().word_size() + work_of_roots;
    const size_t old = _generations.old().word_size();
    _full_is_due = false;
    if (pause == ThreeGenPause::Full) {
      _full_yield = double(room) / double(work + old);
      _crowded_work = 0;
    } else if (middle_has_room(_generations.tenured_free_words() + 1)) {
      // Room shrinks as it did last time. Old pages may have to be fetched, and so count double.
      const double next_yield = double(room) * MIN2(1.0, double(room) / double(_room + 1.0)) / double(work);
      // The last full yield may be out of date, so one also comes when avoiding it has cost as much.
      _crowded_work += next_yield < 0.5 ? work : 0;
      _full_is_due = old > 0 && (2 * next_yield < MIN2(_full_yield, 1.0) || _crowded_work > 2 * old);
    }
    _room = room;
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENPOLICY_HPP
