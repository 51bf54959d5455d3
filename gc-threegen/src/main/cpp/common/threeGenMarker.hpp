// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENMARKER_HPP
#define SHARE_GC_THREEGEN_THREEGENMARKER_HPP

#include "gc/shared/taskqueue.hpp"
#include "gc/threegen/threeGenGenerations.hpp"
#include "gc/threegen/threeGenMarkStack.hpp"
#include "gc/threegen/threeGenReferences.hpp"
#include "utilities/stack.hpp"

// Marks what is live in the live map, and settles references. Unless it covers the whole heap, it
// takes the old generation, all classes and all compiled code as live, and reads of the old
// generation only what the cards name.
class ThreeGenMarker : public VoidClosure, public BoolObjectClosure {
  class Fields;

  ThreeGenGenerations& _generations;
  ThreeGenReferences& _references;
  const bool _whole_heap;
  HeapWord* const _bottom;
  ThreeGenMarkStack _objects;
  // The rest of each long array, so that its elements do not all wait at once.
  Stack<ObjArrayTask, mtGC> _array_rests;

  void scan_array(objArrayOop array, int start, Fields* fields);
  void scan_roots(Fields* fields);

public:
  ThreeGenMarker(ThreeGenGenerations& generations, ThreeGenReferences& references, bool whole_heap);

  void mark(bool clear_soft);

  // Scans marked objects until there are no more.
  void do_void() override;

  // Whether the object is alive.
  bool do_object_b(oop obj) override;
};

#endif // SHARE_GC_THREEGEN_THREEGENMARKER_HPP
