// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENREFERENCES_HPP
#define SHARE_GC_THREEGEN_THREEGENREFERENCES_HPP

#include "classfile/javaClasses.inline.hpp"
#include "gc/shared/referenceProcessor.hpp"
#include "gc/threegen/threeGenPort.hpp"
#include "oops/oop.inline.hpp"

// Soft, weak, final and phantom references, and the JVM's weak roots. A reference outside the
// collected region holds its referent strongly.
class ThreeGenReferences {
  MemRegion _collected;
  SpanSubjectToDiscoveryClosure _is_collected;
  ReferenceProcessor _processor;

public:
  ThreeGenReferences() : _processor(&_is_collected) {}

  ReferenceDiscoverer* discoverer() { return &_processor; }

  void begin(MemRegion collected, bool clear_soft);

  // Discovery reads the referent's header, so it must not be tried on one that is old.
  bool may_discover(oop obj) const {
    return ThreeGenPort::is_reference(obj->klass()) &&
           _collected.contains(java_lang_ref_Reference::unknown_referent_no_keepalive(obj));
  }

  // `drain` follows all that `keep_alive` has kept.
  void process(BoolObjectClosure* is_alive, OopClosure* keep_alive, VoidClosure* drain);
};

#endif // SHARE_GC_THREEGEN_THREEGENREFERENCES_HPP
