// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "classfile/classLoaderData.inline.hpp"
#include "classfile/classLoaderDataGraph.hpp"
#include "gc/shared/oopStorageSet.inline.hpp"
#include "gc/shared/strongRootsScope.hpp"
#include "gc/threegen/threeGenCardTable.inline.hpp"
#include "gc/threegen/threeGenClosure.hpp"
#include "gc/threegen/threeGenMarker.hpp"
#include "gc/threegen/threeGenPort.hpp"
#include "oops/objArrayOop.inline.hpp"
#include "utilities/stack.inline.hpp"

class ThreeGenMarker::Fields : public ThreeGenClosure<Fields> {
  ThreeGenLiveMap& _live;
  ThreeGenMarkStack& _objects;
  HeapWord* const _bottom;
  const bool _follows_classes;

  void mark(HeapWord* start) {
    if (start >= _bottom && _live.try_mark_start(start)) {
      _objects.push(start);
    }
  }

public:
  explicit Fields(ThreeGenMarker* marker, ReferenceDiscoverer* discoverer = nullptr) :
      ThreeGenClosure(discoverer),
      _live(marker->_generations.live()),
      _objects(marker->_objects),
      _bottom(marker->_bottom),
      _follows_classes(marker->_whole_heap) {}

  template <typename T>
  void visit(T* field, HeapWord* target) { mark(target); }

  bool do_metadata() final { return _follows_classes; }

  void do_klass(Klass* klass) final {
    mark(cast_from_oop<HeapWord*>(klass->class_loader_data()->holder_no_keepalive()));
  }

  void do_cld(ClassLoaderData* loader) final { loader->oops_do(this, ClassLoaderData::_claim_strong); }
};

ThreeGenMarker::ThreeGenMarker(ThreeGenGenerations& generations, ThreeGenReferences& references, bool whole_heap) :
    _generations(generations),
    _references(references),
    _whole_heap(whole_heap),
    _bottom((whole_heap ? generations.old() : generations.middle()).start()) {}

bool ThreeGenMarker::do_object_b(oop obj) {
  HeapWord* const start = cast_from_oop<HeapWord*>(obj);
  return start < _bottom || _generations.live().is_live(start);
}

void ThreeGenMarker::scan_array(objArrayOop array, int start, Fields* fields) {
  const int end = start + MIN2(array->length() - start, int(ObjArrayMarkingStride));
  if (end < array->length()) {
    _array_rests.push(ObjArrayTask(array, end));
  }
  array->oop_iterate_range(fields, start, end);
}

void ThreeGenMarker::do_void() {
  Fields fields(this);
  Fields discovering(this, _references.discoverer());
  ThreeGenLiveMap& live = _generations.live();
  while (true) {
    for (HeapWord* start; (start = _objects.take()) != nullptr; ) {
      const oop obj = cast_to_oop(start);
      ThreeGenPort::prepare_to_move(obj);
      if (obj->is_objArray()) {
        live.mark_words(start, obj->size());
        if (_whole_heap) {
          fields.do_klass(obj->klass());
        }
        scan_array(objArrayOop(obj), 0, &fields);
      } else if (_references.may_discover(obj)) {
        live.mark_words(start, obj->oop_iterate_size(&discovering));
      } else {
        live.mark_words(start, fields.scan(obj));
      }
    }
    if (_array_rests.is_empty()) {
      return;
    }
    const ObjArrayTask rest = _array_rests.pop();
    scan_array(objArrayOop(rest.obj()), rest.index(), &fields);
  }
}

void ThreeGenMarker::scan_roots(Fields* fields) {
  ClassLoaderDataGraph::clear_claimed_marks();
  StrongRootsScope scope(0);
  CLDToOopClosure loaders(fields, ClassLoaderData::_claim_strong);
  ThreeGenPort::MarkingCodeClosure code(fields, /* fix_relocations */ false, /* keep_alive */ _whole_heap);
  ClassLoaderDataGraph::roots_cld_do(&loaders, _whole_heap && ClassUnloading ? nullptr : &loaders);
  Threads::oops_do(fields, &code);
  OopStorageSet::strong_oops_do(fields);
  if (!_whole_heap) {
    ThreeGenPort::all_code_do(&code);
    _generations.cards().scan(_generations.old(), ThreeGenCardTable::ToMiddle, /* clean */ false,
                              _generations.starts(), fields);
  }
}

void ThreeGenMarker::mark(bool clear_soft) {
  _references.begin(MemRegion(_bottom, _generations.new_region().end()), clear_soft);
  Fields fields(this);
  scan_roots(&fields);
  do_void();
  _references.process(this, &fields, this);
  assert(_objects.is_empty(), "weak roots keep nothing alive");
  if (_whole_heap) {
    ThreeGenPort::unload(/* is_alive */ this);
  }
}
