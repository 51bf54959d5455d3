// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "gc/threegen/threeGenClosure.hpp"
#include "gc/threegen/threeGenVerifier.hpp"
#include "memory/iterator.inline.hpp"

class ThreeGenVerifier::Fields : public ThreeGenClosure<Fields> {
  ThreeGenGenerations& _generations;
  const oop _holder;

  bool is_remembered(const void* field, ThreeGenCardTable::Target target) const {
    const ThreeGenCardTable& cards = _generations.cards();
    return cards.may_lead(field, target) ||
           (!_holder->is_objArray() && cards.may_lead(_holder, ThreeGenCardTable::ToNew));
  }

public:
  Fields(ThreeGenGenerations& generations, oop holder) : _generations(generations), _holder(holder) {}

  template <typename T>
  void visit(T* field, HeapWord* target) {
    const bool tenured = _generations.tenured().contains(target);
    guarantee(oopDesc::is_oop(cast_to_oop(target)) &&
              (!tenured || _generations.starts().object_around(target) == target),
              "The field " PTR_FORMAT " leads to no object", p2i(field));
    if (!tenured && _generations.tenured().contains(field)) {
      guarantee(is_remembered(field, ThreeGenCardTable::ToNew),
                "No card says that " PTR_FORMAT " leads to the new generation", p2i(field));
    }
    if (_generations.middle().contains(target) && _generations.old().contains(field)) {
      guarantee(is_remembered(field, ThreeGenCardTable::ToMiddle),
                "No card says that " PTR_FORMAT " leads to the middle generation", p2i(field));
    }
  }
};

void ThreeGenVerifier::do_object(oop obj) {
  HeapWord* const start = cast_from_oop<HeapWord*>(obj);
  const MemRegion words(start, size_t(obj->size()));
  oopDesc::verify(obj);
  guarantee(_generations.live().next_live(start, words.end()) == words.end(),
            PTR_FORMAT " is still marked", p2i(start));
  guarantee(!_generations.old().contains(start) || _generations.old().contains(words),
            PTR_FORMAT " is in two generations", p2i(start));
  guarantee(!_generations.tenured().contains(start) || _generations.starts().object_around(words.last()) == start,
            "The start of " PTR_FORMAT " is not recorded", p2i(start));
  Fields fields(_generations, obj);
  obj->oop_iterate(&fields);
}
