// SPDX-License-Identifier: GPL-2.0-only

#include "precompiled.hpp"
#include "gc/shared/gcTimer.hpp"
#include "gc/shared/referenceProcessorPhaseTimes.hpp"
#include "gc/shared/weakProcessor.hpp"
#include "gc/threegen/threeGenReferences.hpp"

class ThreeGenReferenceTask : public RefProcProxyTask {
  BoolObjectClosure* const _is_alive;
  OopClosure* const _keep_alive;
  VoidClosure* const _drain;

public:
  ThreeGenReferenceTask(BoolObjectClosure* is_alive, OopClosure* keep_alive, VoidClosure* drain) :
      RefProcProxyTask("References", 1), _is_alive(is_alive), _keep_alive(keep_alive), _drain(drain) {}

  void work(uint worker) override {
    BarrierEnqueueDiscoveredFieldClosure with_barrier;
    _rp_task->rp_work(worker, _is_alive, _keep_alive, &with_barrier, _drain);
  }
};

void ThreeGenReferences::begin(MemRegion collected, bool clear_soft) {
  _collected = collected;
  _is_collected.set_span(collected);
  ThreeGenPort::start_discovery(_processor, clear_soft);
}

void ThreeGenReferences::process(BoolObjectClosure* is_alive, OopClosure* keep_alive, VoidClosure* drain) {
  ThreeGenReferenceTask task(is_alive, keep_alive, drain);
  STWGCTimer timer;
  timer.register_gc_start();
  ReferenceProcessorPhaseTimes times(&timer, _processor.max_num_queues());
  _processor.process_discovered_references(task, times);
  timer.register_gc_end();
  times.print_all_references();
  _processor.verify_no_references_recorded();
  WeakProcessor::weak_oops_do(is_alive, keep_alive);
}
