/* Moves bytes through the shared rings. Rings.java states the contract of each function. */
#include <errno.h>
#include <jni.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "layout.h"

#define RINGS(name) Java_dev_genet_internal_channel_Rings_##name

/* After its waking the peer must first be scheduled. Giving up sooner would keep both sides asleep. */
enum { SPIN_NANOS = 50000, SPIN_NANOS_AFTER_WAKING = 300000, SPINS_PER_CLOCK_READ = 128 };
/* Java cannot interrupt a nap, so this bounds how late a caller notices. */
enum { NAP_NANOS = 20000000 };
enum { BROKEN = -1 };

/* This side's own view of a lane, which the other side cannot touch. */
struct lane {
  alignas(CACHE_LINE) struct ring *in;
  struct ring *out;
  uint32_t read;
  uint32_t written;
  uint32_t known_free;
  bool carries_calls;
  _Atomic bool woke_peer;
};

struct channel {
  void *memory;
  uint32_t capacity;
  int bell_out;
  int most_spinners;
  struct timespec nap;
  alignas(CACHE_LINE) _Atomic int waiters;
  struct lane lanes[];
};

static int64_t now_nanos(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void relax(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

static void spin_while(struct lane *lane, _Atomic uint32_t *position, uint32_t stale) {
  int64_t deadline = 0;
  for (unsigned spins = 1; atomic_load(position) == stale; spins++) {
    relax();
    if (spins % SPINS_PER_CLOCK_READ != 0) continue;
    int64_t now = now_nanos();
    if (deadline == 0) deadline = now + (lane->woke_peer ? SPIN_NANOS_AFTER_WAKING : SPIN_NANOS);
    if (now > deadline) return;
  }
}

/* The peer ends a nap itself, where a bell must pass through another thread. */
static void nap_while(struct channel *channel, _Atomic uint32_t *position, uint32_t stale,
                      _Atomic uint32_t *asleep) {
  if (channel->nap.tv_nsec == 0 || atomic_load(position) != stale) return;
  atomic_store(asleep, NAPPING);
  if (atomic_load(position) == stale) {
    syscall(SYS_futex, asleep, FUTEX_WAIT, NAPPING, &channel->nap, NULL, 0);
  }
  atomic_store(asleep, AWAKE);
}

/* Returns the peer's position. If that is still `stale`, the peer rings when it moves. */
static uint32_t await_change(struct channel *channel, struct lane *lane, _Atomic uint32_t *position,
                             uint32_t stale, _Atomic uint32_t *asleep) {
  uint32_t seen = atomic_load(position);
  if (seen != stale) return seen;
  /* Nappers count too: they show that other calls are flowing, which need the cores. */
  if (atomic_fetch_add(&channel->waiters, lane->carries_calls) < channel->most_spinners) {
    spin_while(lane, position, stale);
  }
  atomic_store_explicit(&lane->woke_peer, false, memory_order_relaxed);
  if (lane->carries_calls) nap_while(channel, position, stale, asleep);
  atomic_fetch_sub(&channel->waiters, lane->carries_calls);
  seen = atomic_load(position);
  if (seen != stale) return seen;
  atomic_store(asleep, AWAITING_BELL);
  seen = atomic_load(position);
  if (seen != stale) atomic_store(asleep, AWAKE);
  return seen;
}

static void wake(struct channel *channel, struct lane *lane, _Atomic uint32_t *asleep, int sleeper) {
  uint32_t untrusted_state = atomic_load(asleep) == AWAKE ? AWAKE : atomic_exchange(asleep, AWAKE);
  if (untrusted_state == AWAKE) return;
  if (untrusted_state == NAPPING) {
    syscall(SYS_futex, asleep, FUTEX_WAKE, 1, NULL, NULL, 0);
  } else {
    uint16_t number = (uint16_t)sleeper;
    while (write(channel->bell_out, &number, sizeof number) < 0 && errno == EINTR) {
    }
  }
  atomic_store_explicit(&lane->woke_peer, true, memory_order_relaxed);
}

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

JNIEXPORT jlong JNICALL RINGS(map)(JNIEnv *env, jclass owner, jint memory_fd, jint bell_out,
                                   jint lanes, jboolean host, jboolean shares_futexes) {
  (void)env, (void)owner;
  size_t size = sizeof(struct channel) + (size_t)lanes * sizeof(struct lane);
  struct channel *channel = aligned_alloc(CACHE_LINE, size);
  if (channel == NULL) return 0;
  memset(channel, 0, size);
  channel->memory = mmap(NULL, SHARED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, memory_fd, 0);
  if (channel->memory == MAP_FAILED) {
    free(channel);
    return 0;
  }
  channel->capacity = ring_capacity(lanes);
  channel->bell_out = bell_out;
  channel->nap.tv_nsec = shares_futexes ? NAP_NANOS : 0;
  /* A spinner needs a second core for its peer, or it only delays what it waits for. */
  cpu_set_t cores;
  channel->most_spinners = sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores) / 2;
  for (int i = 0; i < lanes; i++) {
    channel->lanes[i].in = ring_at(channel->memory, channel->capacity, i, host);
    channel->lanes[i].out = ring_at(channel->memory, channel->capacity, i, !host);
    channel->lanes[i].carries_calls = i < lanes - SERVICE_LANES;
  }
  return (jlong)(intptr_t)channel;
}

JNIEXPORT void JNICALL RINGS(unmap)(JNIEnv *env, jclass owner, jlong address) {
  (void)env, (void)owner;
  struct channel *channel = (struct channel *)(intptr_t)address;
  munmap(channel->memory, SHARED_BYTES);
  free(channel);
}

JNIEXPORT jint JNICALL RINGS(read)(JNIEnv *env, jclass owner, jlong address, jint number,
                                   jbyteArray target, jint offset, jint room) {
  (void)owner;
  struct channel *channel = (struct channel *)(intptr_t)address;
  struct lane *lane = &channel->lanes[number];
  struct ring *ring = lane->in;
  uint32_t ready =
      await_change(channel, lane, &ring->untrusted_written, lane->read, &ring->reader_asleep) -
      lane->read;
  if (ready > channel->capacity) return BROKEN;
  uint32_t start = lane->read & (channel->capacity - 1);
  uint32_t count = smaller(smaller(ready, (uint32_t)room), channel->capacity - start);
  if (count == 0) return 0;
  (*env)->SetByteArrayRegion(env, target, offset, (jsize)count, ring->bytes + start);
  lane->read += count;
  atomic_store(&ring->untrusted_read, lane->read);
  wake(channel, lane, &ring->writer_asleep, 2 * number + 1);
  return (jint)count;
}

JNIEXPORT jint JNICALL RINGS(write)(JNIEnv *env, jclass owner, jlong address, jint number,
                                    jbyteArray source, jint offset, jint length) {
  (void)owner;
  struct channel *channel = (struct channel *)(intptr_t)address;
  struct lane *lane = &channel->lanes[number];
  struct ring *ring = lane->out;
  if (lane->known_free < (uint32_t)length) {
    uint32_t full = lane->written - channel->capacity;
    uint32_t free_bytes =
        await_change(channel, lane, &ring->untrusted_read, full, &ring->writer_asleep) - full;
    if (free_bytes > channel->capacity) return BROKEN;
    lane->known_free = free_bytes;
  }
  uint32_t start = lane->written & (channel->capacity - 1);
  uint32_t count = smaller(smaller(lane->known_free, (uint32_t)length), channel->capacity - start);
  if (count == 0) return 0;
  (*env)->GetByteArrayRegion(env, source, offset, (jsize)count, ring->bytes + start);
  lane->written += count;
  lane->known_free -= count;
  atomic_store(&ring->untrusted_written, lane->written);
  wake(channel, lane, &ring->reader_asleep, 2 * number);
  return (jint)count;
}

JNIEXPORT jint JNICALL RINGS(awaitBell)(JNIEnv *env, jclass owner, jint bell_in) {
  (void)env, (void)owner;
  uint16_t untrusted_sleeper;
  for (size_t done = 0; done < sizeof untrusted_sleeper;) {
    ssize_t count = read(bell_in, (char *)&untrusted_sleeper + done, sizeof untrusted_sleeper - done);
    if (count == 0 || (count < 0 && errno != EINTR)) return BROKEN;
    if (count > 0) done += (size_t)count;
  }
  return untrusted_sleeper;
}
