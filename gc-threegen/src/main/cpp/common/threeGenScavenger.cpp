// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "classfile/classLoaderData.inline.hpp"
#include "classfile/classLoaderDataGraph.hpp"
#include "gc/shared/ageTable.inline.hpp"
#include "gc/shared/oopStorageSet.inline.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "gc/shared/strongRootsScope.hpp"
#include "gc/threegen/threeGenCardTable.inline.hpp"
#include "gc/threegen/threeGenClosure.hpp"
#include "gc/threegen/threeGenPort.hpp"
#include "gc/threegen/threeGenScavenger.hpp"
#include "runtime/prefetch.inline.hpp"

inline HeapWord* ThreeGenScavenger::forward(HeapWord* start) {
  const oop obj = cast_to_oop(start);
  return obj->is_forwarded() ? cast_from_oop<HeapWord*>(obj->forwardee()) : copy(obj);
}

// Roots, and the fields of survivors.
class ThreeGenScavenger::YoungFields : public ThreeGenClosure<YoungFields> {
  ThreeGenScavenger* const _scavenger;
  HeapWord* const _new_bottom;

public:
  explicit YoungFields(ThreeGenScavenger* scavenger, ReferenceDiscoverer* discoverer = nullptr) :
      ThreeGenClosure(discoverer),
      _scavenger(scavenger),
      _new_bottom(scavenger->_generations.new_region().start()) {}

  template <typename T>
  void visit(T* field, HeapWord* target) {
    if (target >= _new_bottom) {
      store(field, _scavenger->forward(target));
    }
  }
};

// Also renews the remembered set, for both younger generations.
class ThreeGenScavenger::TenuredFields : public ThreeGenClosure<TenuredFields> {
  ThreeGenScavenger* const _scavenger;
  ThreeGenCardTable& _cards;
  HeapWord* const _new_bottom;
  HeapWord* const _middle_bottom;

public:
  explicit TenuredFields(ThreeGenScavenger* scavenger) :
      _scavenger(scavenger),
      _cards(scavenger->_generations.cards()),
      _new_bottom(scavenger->_generations.new_region().start()),
      _middle_bottom(scavenger->_generations.middle().start()) {}

  template <typename T>
  void visit(T* field, HeapWord* target) {
    if (target >= _new_bottom) {
      target = _scavenger->forward(target);
      store(field, target);
      if (target >= _new_bottom) {
        _cards.remember_new(field);
        return;
      }
    }
    if (reinterpret_cast<HeapWord*>(field) < _middle_bottom && target >= _middle_bottom) {
      _cards.remember_middle(field);
    }
  }
};

// A class loader's handles have a flag in place of cards.
class ThreeGenScavenger::LoaderRoots : public ThreeGenClosure<LoaderRoots>, public CLDClosure {
  ThreeGenScavenger* const _scavenger;
  bool _saw_new = false;

public:
  explicit LoaderRoots(ThreeGenScavenger* scavenger) : _scavenger(scavenger) {}

  template <typename T>
  void visit(T* field, HeapWord* target) {
    if (_scavenger->_generations.new_region().contains(target)) {
      store(field, _scavenger->forward(target));
      _saw_new = true;
    }
  }

  void do_cld(ClassLoaderData* loader) override {
    if (loader->has_modified_oops()) {
      _saw_new = false;
      loader->oops_do(this, ClassLoaderData::_claim_none, /* clear_modified_oops */ true);
      if (_saw_new) {
        loader->record_modified_oops();
      }
    }
  }
};

// For weak roots and the referents of survivors, which need no card and may be shown twice.
class ThreeGenScavenger::KeepAlive : public ThreeGenClosure<KeepAlive> {
  ThreeGenScavenger* const _scavenger;

public:
  explicit KeepAlive(ThreeGenScavenger* scavenger) : _scavenger(scavenger) {}

  template <typename T>
  void visit(T* field, HeapWord* target) {
    ThreeGenGenerations& generations = _scavenger->_generations;
    if (generations.new_region().contains(target) &&
        !generations.next_survivors().used_region().contains(target)) {
      store(field, _scavenger->forward(target));
    }
  }
};

class ThreeGenScavenger::IsAlive : public BoolObjectClosure {
  HeapWord* const _new_bottom;

public:
  explicit IsAlive(HeapWord* new_bottom) : _new_bottom(new_bottom) {}

  bool do_object_b(oop obj) override {
    return cast_from_oop<HeapWord*>(obj) < _new_bottom || obj->is_forwarded();
  }
};

ThreeGenScavenger::ThreeGenScavenger(ThreeGenGenerations& generations, ThreeGenReferences& references) :
    _generations(generations),
    _references(references),
    _ages(/* global */ false),
    _tenuring_age(MaxTenuringThreshold),
    _next_survivor(nullptr),
    _next_promoted(nullptr) {}

HeapWord* ThreeGenScavenger::copy(oop obj) {
  const size_t words = obj->size();
  HeapWord* const survivor = obj->age() < _tenuring_age ? _generations.next_survivors().allocate(words) : nullptr;
  HeapWord* const start = survivor != nullptr ? survivor : _generations.tenure(words);
  Prefetch::write(start, PrefetchCopyIntervalInBytes);
  Copy::aligned_disjoint_words(cast_from_oop<HeapWord*>(obj), start, words);
  ThreeGenPort::prepare_to_move(cast_to_oop(start));
  if (survivor != nullptr) {
    cast_to_oop(start)->incr_age();
    _ages.add(cast_to_oop(start), words);
  }
  obj->forward_to(cast_to_oop(start));
  return start;
}

void ThreeGenScavenger::scan_roots() {
  const MemRegion tenured = _generations.tenured();
  StrongRootsScope scope(0);
  LoaderRoots loaders(this);
  ClassLoaderDataGraph::cld_do(&loaders);
  YoungFields roots(this);
  ThreeGenPort::MarkingCodeClosure code(&roots, /* fix_relocations */ true, /* keep_alive */ false);
  Threads::oops_do(&roots, &code);
  OopStorageSet::strong_oops_do(&roots);
  ScavengableNMethods::nmethods_do(&code);
  TenuredFields fields(this);
  _generations.cards().scan(tenured, ThreeGenCardTable::ToNew, /* clean */ true, _generations.starts(), &fields);
}

void ThreeGenScavenger::do_void() {
  YoungFields young(this);
  YoungFields discovering(this, _references.discoverer());
  TenuredFields tenured(this);
  do {
    while (_next_survivor < _generations.next_survivors().top()) {
      const oop obj = cast_to_oop(_next_survivor);
      _next_survivor += _references.may_discover(obj) ? size_t(obj->oop_iterate_size(&discovering)) : young.scan(obj);
    }
    while (_next_promoted < _generations.middle().end()) {
      _next_promoted += tenured.scan(cast_to_oop(_next_promoted));
    }
  } while (_next_survivor < _generations.next_survivors().top());
}

void ThreeGenScavenger::collect(bool clear_soft) {
  _generations.prepare_to_tenure(_generations.new_used_words());
  _ages.clear();
  _next_survivor = _generations.next_survivors().bottom();
  _next_promoted = _generations.middle().end();
  _references.begin(_generations.new_region(), clear_soft);

  scan_roots();
  do_void();
  IsAlive is_alive(_generations.new_region().start());
  KeepAlive keep_alive(this);
  _references.process(&is_alive, &keep_alive, this);

  _generations.finish_scavenge();
  _tenuring_age = _ages.compute_tenuring_threshold(
      _generations.survivors().capacity_words() * TargetSurvivorRatio / 100);
}
