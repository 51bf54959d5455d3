// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENCLOSURE_HPP
#define SHARE_GC_THREEGEN_THREEGENCLOSURE_HPP

#include "gc/threegen/threeGenPort.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/access.inline.hpp"
#include "oops/compressedOops.inline.hpp"
#include "oops/oop.inline.hpp"

// Calls `Visitor::visit(field, target)` for each field that is not null.
template <typename Visitor>
class ThreeGenClosure : public ThreeGenPort::Closure {
  template <typename T>
  ALWAYSINLINE void load(T* field) {
    const T value = RawAccess<>::oop_load(field);
    if (!CompressedOops::is_null(value)) {
      static_cast<Visitor*>(this)->visit(field, cast_from_oop<HeapWord*>(CompressedOops::decode_not_null(value)));
    }
  }

protected:
  explicit ThreeGenClosure(ReferenceDiscoverer* discoverer = nullptr) : ThreeGenPort::Closure(discoverer) {}

  template <typename T>
  static void store(T* field, HeapWord* target) {
    RawAccess<IS_NOT_NULL>::oop_store(field, cast_to_oop(target));
  }

public:
  // Visits all fields of the object, and returns its size. The common kinds need no indirect call.
  ALWAYSINLINE size_t scan(oop obj) {
    Visitor* const visitor = static_cast<Visitor*>(this);
    Klass* const klass = obj->klass();
    const size_t words = obj->size_given_klass(klass);
    if (ThreeGenPort::is_plain_instance(klass) && UseCompressedOops) {
      InstanceKlass::cast(klass)->oop_oop_iterate<narrowOop>(obj, visitor);
    } else if (!klass->is_typeArray_klass()) {
      OopIteratorClosureDispatch::oop_oop_iterate(visitor, obj, klass);
    }
    return words;
  }

  void do_oop(oop* field) final       { load(field); }
  void do_oop(narrowOop* field) final { load(field); }
};

#endif // SHARE_GC_THREEGEN_THREEGENCLOSURE_HPP
