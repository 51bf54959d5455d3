// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "classfile/classLoaderDataGraph.hpp"
#include "compiler/oopMap.hpp"
#include "gc/shared/oopStorageSet.inline.hpp"
#include "gc/shared/weakProcessor.hpp"
#include "gc/threegen/threeGenCardTable.inline.hpp"
#include "gc/threegen/threeGenClosure.hpp"
#include "gc/threegen/threeGenCompactor.hpp"
#include "gc/threegen/threeGenPort.hpp"
#include "runtime/prefetch.inline.hpp"

// It must see each field once. `InOld` is for the fields of objects that are or become old.
template <bool InOld>
class ThreeGenCompactor::Fields : public ThreeGenClosure<Fields<InOld>> {
  const ThreeGenLiveMap& _live;
  ThreeGenCardTable& _cards;
  HeapWord* const _bottom;
  HeapWord* const _old_limit;

public:
  // How far down the field's object is about to move.
  size_t shift = 0;

  explicit Fields(ThreeGenCompactor* compactor) :
      _live(compactor->_generations.live()),
      _cards(compactor->_generations.cards()),
      _bottom(compactor->_bottom),
      _old_limit(compactor->_old_limit) {}

  template <typename T>
  void visit(T* field, HeapWord* target) {
    if (target >= _bottom) {
      assert(_live.is_live(target), "a live field leads to a dead object");
      HeapWord* const destination = _live.destination_of(target);
      if (destination != target) {
        this->store(field, destination);
      }
      if (InOld && destination >= _old_limit) {
        _cards.remember_middle(reinterpret_cast<char*>(field) - shift * HeapWordSize);
      }
    }
  }
};

ThreeGenCompactor::ThreeGenCompactor(ThreeGenGenerations& generations, HeapWord* bottom) :
    _generations(generations), _bottom(bottom), _old_limit(bottom), _top(bottom), _old_top(bottom) {}

// What was old stays old, and so does what passes the threshold.
HeapWord* ThreeGenCompactor::choose_old_limit(HeapWord* final_top) const {
  const ThreeGenLiveMap& live = _generations.live();
  const MemRegion old = _generations.old();
  HeapWord* const old_top = old.end() == _bottom ? _bottom :
      live.destination_of(old.last()) + (live.is_live(old.last()) ? 1 : 0);
  const size_t threshold = _generations.middle_capacity_words() * ThreeGenPromotionThreshold / 100;
  return final_top - MIN2(threshold, pointer_delta(final_top, old_top));
}

void ThreeGenCompactor::correct_roots() {
  // Marking has listed them.
  COMPILER2_PRESENT(DerivedPointerTable::set_active(false);)
  Fields<false> roots(this);
  CLDToOopClosure loaders(&roots, ClassLoaderData::_claim_none);
  ThreeGenPort::CodeClosure code(&roots, /* fix_relocations */ true);
  ClassLoaderDataGraph::cld_do(&loaders);
  Threads::oops_do(&roots, nullptr);
  ThreeGenPort::all_code_do(&code);
  OopStorageSet::strong_oops_do(&roots);
  WeakProcessor::oops_do(&roots);

  Fields<true> old_fields(this);
  _generations.cards().scan(MemRegion(_generations.old().start(), _bottom), ThreeGenCardTable::ToMiddle,
                            /* clean */ true, _generations.starts(), &old_fields);
}

// Corrects neighbouring live objects where they are, and then moves them together while still cached.
void ThreeGenCompactor::move(MemRegion region) {
  const size_t longest_run = 16 * K / HeapWordSize;
  const size_t lookahead = 2 * K / HeapWordSize;
  const size_t cache_line = 64 / HeapWordSize;
  HeapWord* fetched = region.start();
  const ThreeGenLiveMap& live = _generations.live();
  ThreeGenObjectStarts& starts = _generations.starts();
  Fields<true> old_fields(this);
  Fields<false> middle_fields(this);
  for (HeapWord* run = region.start(); (run = live.next_live(run, region.end())) < region.end(); ) {
    assert(_top == live.destination_of(run), "the plan holds");
    const size_t shift = old_fields.shift = pointer_delta(run, _top);
    HeapWord* const limit = live.next_dead(run, MIN2(run + longest_run, region.end()));
    HeapWord* end = run;
    while (end < limit) {
      for (fetched = MAX2(fetched, end); fetched < end + lookahead; fetched += cache_line) {
        Prefetch::write(fetched, 0);
      }
      size_t words;
      if (end - shift < _old_limit) {
        words = old_fields.scan(cast_to_oop(end));
        _old_top = end - shift + words;
      } else {
        words = middle_fields.scan(cast_to_oop(end));
      }
      starts.record(end - shift, words);
      end += words;
    }
    if (shift > 0) {
      Copy::aligned_conjoint_words(run, _top, pointer_delta(end, run));
    }
    _top = end - shift;
    run = end;
  }
}

void ThreeGenCompactor::compact() {
  ThreeGenLiveMap& live = _generations.live();
  const MemRegion regions[] = {MemRegion(_bottom, _generations.middle().end()),
                               _generations.eden().used_region(),
                               _generations.survivors().used_region()};
  HeapWord* final_top = _bottom;
  for (const MemRegion& region : regions) {
    final_top = live.plan(region, final_top);
  }
  _old_limit = choose_old_limit(final_top);
  _generations.prepare_to_tenure(_generations.new_used_words());
  _generations.begin_compaction(final_top);

  correct_roots();
  _generations.cards().forget(MemRegion(_bottom, _generations.middle().end()));
  for (const MemRegion& region : regions) {
    move(region);
  }
  for (const MemRegion& region : regions) {
    live.clear(region);
  }
  _generations.finish_compaction(_old_top, final_top);
  ThreeGenPort::forget_code_without_new_objects();
}
