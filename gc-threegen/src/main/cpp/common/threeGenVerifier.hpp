// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENVERIFIER_HPP
#define SHARE_GC_THREEGEN_THREEGENVERIFIER_HPP

#include "gc/threegen/threeGenGenerations.hpp"

// For VerifyBeforeGC and VerifyAfterGC, in every build: checks each object and field, the remembered
// set and the side tables.
class ThreeGenVerifier : public ObjectClosure {
  class Fields;

  ThreeGenGenerations& _generations;

public:
  explicit ThreeGenVerifier(ThreeGenGenerations& generations) : _generations(generations) {}

  void do_object(oop obj) override;
};

#endif // SHARE_GC_THREEGEN_THREEGENVERIFIER_HPP
