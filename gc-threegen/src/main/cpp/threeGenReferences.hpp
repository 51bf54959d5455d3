// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENREFERENCES_HPP
#define SHARE_GC_THREEGEN_THREEGENREFERENCES_HPP

#include "classfile/javaClasses.inline.hpp"
#include "gc/shared/referenceProcessor.hpp"
#include "oops/oop.inline.hpp"

// Soft, weak, final and phantom references, and the JVM's weak roots. A reference outside the
// collected region holds its referent strongly.
class ThreeGenReferences {
  SpanSubjectToDiscoveryClosure _collected;
  ReferenceProcessor _processor;

public:
  ThreeGenReferences() : _processor(&_collected) {}

  ReferenceDiscoverer* discoverer() { return &_processor; }

  void begin(MemRegion collected, bool clear_soft);

  // Discovery reads the referent's header, so it must not be tried on one that is old.
  bool may_discover(oop obj) const {
    return obj->klass()->id() == InstanceRefKlassID &&
           _collected.span().contains(java_lang_ref_Reference::unknown_referent_no_keepalive(obj));
  }

  // `drain` follows all that `keep_alive` has kept.
  void process(BoolObjectClosure* is_alive, OopClosure* keep_alive, VoidClosure* drain);
};

#endif // SHARE_GC_THREEGEN_THREEGENREFERENCES_HPP
