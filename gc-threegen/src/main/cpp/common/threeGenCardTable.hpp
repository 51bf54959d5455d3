// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENCARDTABLE_HPP
#define SHARE_GC_THREEGEN_THREEGENCARDTABLE_HPP

#include "gc/threegen/threeGenObjectStarts.hpp"
#include "gc/threegen/threeGenPort.hpp"

// The remembered set. HotSpot's barriers dirty the card of a stored element or field, or else that
// of the field's object. The collector always marks the field's own card.
class ThreeGenCardTable : public ThreeGenPort::Cards {
public:
  // Each is a bit that is 0 in a card that may lead to that generation. A dirty card has both.
  enum Target : CardValue { ToNew = 0x80, ToMiddle = 0x01 };

private:
  STATIC_ASSERT(dirty_card == 0 && clean_card == 0xff);

  static bool leads(CardValue card, Target target) { return (card & target) == 0; }
  static CardValue* skip_back_to(Target target, CardValue* first, CardValue* end);

public:
  explicit ThreeGenCardTable(MemRegion heap) : Cards(heap) {}

  bool is_in_young(Address obj) const override;

  void commit(MemRegion region);

  // Cleans the cards that start in the region.
  void forget(MemRegion region);

  void remember_new(const void* field)    { *byte_for(field) = dirty_card; }
  void remember_middle(const void* field) { *byte_for(field) &= ~ToMiddle; }

  bool may_lead(const void* address, Target target) const { return leads(*byte_for(address), target); }

  // Shows the closure, once each, all fields of the region that may lead to the target.
  // With `clean` it cleans their cards first, and the closure must remember what still holds.
  template <typename Closure>
  inline void scan(MemRegion region, Target target, bool clean,
                   const ThreeGenObjectStarts& starts, Closure* closure);
};

#endif // SHARE_GC_THREEGEN_THREEGENCARDTABLE_HPP
