// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_THREEGEN_THREEGENMARKSTACK_HPP
#define SHARE_GC_THREEGEN_THREEGENMARKSTACK_HPP

#include "memory/allocation.hpp"
#include "runtime/prefetch.inline.hpp"

// Marked objects that are yet to be read. Each waits in a short queue on its way out, while the
// processor fetches it.
class ThreeGenMarkStack {
  static const uint QueueLength = 16;

  size_t _capacity = 4 * K;
  size_t _size = 0;
  HeapWord** _objects = NEW_C_HEAP_ARRAY(HeapWord*, _capacity, mtGC);
  HeapWord* _queue[QueueLength];
  uint _entered = 0;
  uint _left = 0;

  NOINLINE void grow() {
    _capacity *= 2;
    _objects = REALLOC_C_HEAP_ARRAY(HeapWord*, _objects, _capacity, mtGC);
  }

public:
  ThreeGenMarkStack() = default;
  NONCOPYABLE(ThreeGenMarkStack);
  ~ThreeGenMarkStack() { FREE_C_HEAP_ARRAY(HeapWord*, _objects); }

  bool is_empty() const { return _size == 0 && _entered == _left; }

  void push(HeapWord* start) {
    if (_size == _capacity) {
      grow();
    }
    _objects[_size++] = start;
  }

  // Null if it is empty.
  HeapWord* take() {
    while (_size > 0 && _entered - _left < QueueLength) {
      HeapWord* const start = _objects[--_size];
      Prefetch::read(start, sizeof(markWord));
      _queue[_entered++ % QueueLength] = start;
    }
    return _entered == _left ? nullptr : _queue[_left++ % QueueLength];
  }
};

#endif // SHARE_GC_THREEGEN_THREEGENMARKSTACK_HPP
