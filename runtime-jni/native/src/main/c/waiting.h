/*
 * How a thread waits for the other side. This is the one policy, for every lane and both directions.
 *
 * It spins briefly, if no other calls need the cores and its last spin paid. Then it sleeps until the
 * other side wakes it. Nothing ever holds a call back to make others quicker.
 */
#ifndef GENET_WAITING_H
#define GENET_WAITING_H

#include <errno.h>
#include <linux/futex.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "layout.h"

/* After its waking the peer must first be scheduled. Giving up sooner would keep both sides asleep. */
enum { SPIN_NANOS = 50000, SPIN_NANOS_AFTER_WAKING = 300000, SPINS_PER_CLOCK_READ = 128 };

/* A spin in vain means that the peer is slow, or needs this core. Each doubles the rest after it. */
enum { SHORTEST_REST_NANOS = 25000, LONGEST_REST_NANOS = 6400000 };

/* Java cannot interrupt a nap, so this bounds how late a caller notices. */
enum { NAP_NANOS = 20000000 };

/* What one side of a channel can do. */
struct waiting {
  int bell_out;
  uint32_t core_pairs;
  bool shares_futexes;
  alignas(CACHE_LINE) _Atomic uint32_t tickets;
};

/* The reader or the writer of a lane. */
struct waiter {
  int64_t rest_nanos;
  int64_t rest_end;
  uint32_t last_ticket;
  bool carries_calls;
  _Atomic bool woke_peer;
};

static inline int64_t now_nanos(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static inline uint32_t load(shared_word *word) { return (uint32_t)atomic_load(word); }

static inline void relax(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

/* Returns whether that paid. */
static inline bool spin_while(struct waiter *waiter, shared_word *position, uint32_t stale) {
  int64_t deadline = 0;
  for (unsigned spins = 1; load(position) == stale; spins++) {
    relax();
    if (spins % SPINS_PER_CLOCK_READ != 0) continue;
    int64_t now = now_nanos();
    if (deadline == 0) deadline = now + (waiter->woke_peer ? SPIN_NANOS_AFTER_WAKING : SPIN_NANOS);
    if (now > deadline) return false;
  }
  return true;
}

/* Each wait of a call draws a ticket. A gap shows that other calls flow, which need the cores. */
static inline bool may_spin(struct waiting *side, struct waiter *waiter) {
  uint32_t gap = 1;
  if (waiter->carries_calls) {
    uint32_t ticket = atomic_fetch_add_explicit(&side->tickets, 1, memory_order_relaxed);
    gap = ticket - waiter->last_ticket;
    waiter->last_ticket = ticket;
  }
  return gap < 2 * side->core_pairs && (waiter->rest_nanos == 0 || now_nanos() > waiter->rest_end);
}

static inline void rest(struct waiter *waiter) {
  if (waiter->rest_nanos < LONGEST_REST_NANOS) {
    waiter->rest_nanos = waiter->rest_nanos == 0 ? SHORTEST_REST_NANOS : 2 * waiter->rest_nanos;
  }
  waiter->rest_end = now_nanos() + waiter->rest_nanos;
}

/* The peer ends a nap itself, where a bell must pass through another thread. */
static inline void nap_while(shared_word *position, uint32_t stale, shared_word *asleep) {
  if (load(position) != stale) return;
  atomic_store(asleep, NAPPING);
  if (load(position) == stale) {
    syscall(SYS_futex, asleep, FUTEX_WAIT, NAPPING, &(struct timespec){.tv_nsec = NAP_NANOS}, NULL, 0);
  }
  atomic_store(asleep, AWAKE);
}

/* Returns the peer's position. If that is still `stale`, the peer rings when it moves. */
static inline uint32_t await_change(struct waiting *side, struct waiter *waiter, shared_word *position,
                                    uint32_t stale, shared_word *asleep, bool naps) {
  uint32_t seen = load(position);
  if (seen != stale) return seen;
  if (may_spin(side, waiter)) {
    if (spin_while(waiter, position, stale)) {
      waiter->rest_nanos = 0;
    } else {
      rest(waiter);
    }
  }
  atomic_store_explicit(&waiter->woke_peer, false, memory_order_relaxed);
  if (naps && waiter->carries_calls && side->shares_futexes) nap_while(position, stale, asleep);
  seen = load(position);
  if (seen != stale) return seen;
  atomic_store(asleep, AWAITING_BELL);
  seen = load(position);
  if (seen != stale) atomic_store(asleep, AWAKE);
  return seen;
}

/* `next` is who will wait for what that sleeper does. */
static inline void wake(struct waiting *side, struct waiter *next, shared_word *asleep, int sleeper) {
  uint32_t untrusted_state = load(asleep) == AWAKE ? AWAKE : (uint32_t)atomic_exchange(asleep, AWAKE);
  if (untrusted_state == AWAKE) return;
  if (untrusted_state == NAPPING) {
    syscall(SYS_futex, asleep, FUTEX_WAKE, 1, NULL, NULL, 0);
  } else {
    uint16_t number = (uint16_t)sleeper;
    while (write(side->bell_out, &number, sizeof number) < 0 && errno == EINTR) {
    }
  }
  atomic_store_explicit(&next->woke_peer, true, memory_order_relaxed);
}

#endif
