// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENARGUMENTS_HPP
#define SHARE_GC_THREEGEN_THREEGENARGUMENTS_HPP

#include "gc/shared/gcArguments.hpp"

// Settles the sizes of the generations.
class ThreeGenArguments : public GCArguments {
  void initialize_alignments() override;
  void initialize_heap_flags_and_sizes() override;
  size_t conservative_max_heap_alignment() override;
  CollectedHeap* create_heap() override;
};

#endif // SHARE_GC_THREEGEN_THREEGENARGUMENTS_HPP
