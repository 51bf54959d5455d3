/* Moves bytes through the shared rings. Rings.java states the contract of each function. */
#include <errno.h>
#include <jni.h>
#include <linux/futex.h>
#include <poll.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "layout.h"
#include "words.h"

#define RINGS(name) Java_dev_genet_internal_channel_Rings_##name

/* After its waking the peer must first be scheduled. Giving up sooner would keep both sides asleep. */
enum { SPIN_NANOS = 50000, SPIN_NANOS_AFTER_WAKING = 300000, SPINS_PER_CLOCK_READ = 128 };
/* A spin in vain means that the peer is slow, or needs this core. Each doubles the rest after it. */
enum { SHORTEST_REST_NANOS = 25000, LONGEST_REST_NANOS = 6400000 };
/* Java cannot interrupt a nap, so this bounds how late a caller notices. */
enum { NAP_NANOS = 20000000 };
enum { BROKEN = -1, NO_BELL = UINT16_MAX + 1 };
/* From this size on, a copy is worth fetching ahead for, and by so much. */
enum { LONG_COPY = 512, FETCH_AHEAD = 2048, MOST_CLAIMED = 8192 };

/* What the reader or the writer of a lane has learnt about spinning. */
struct waiter {
  int64_t rest_nanos;
  int64_t rest_end;
};

/* This side's own view of a lane, which the other side cannot touch. */
struct lane {
  alignas(CACHE_LINE) struct ring *in;
  struct ring *out;
  uint32_t capacity;
  uint32_t read;
  uint32_t written;
  uint32_t known_free;
  struct waiter reader;
  struct waiter writer;
  _Atomic uint32_t last_ticket;
  bool carries_calls;
  _Atomic bool woke_peer;
};

struct channel {
  void *memory;
  int bell_out;
  uint32_t core_pairs;
  struct timespec nap;
  bool in_whole_words;
  alignas(CACHE_LINE) _Atomic uint32_t tickets;
  struct lane lanes[];
};

static int64_t now_nanos(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static uint32_t load(shared_word *word) { return (uint32_t)atomic_load(word); }

static void relax(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

/* Returns whether the position moved. */
static bool spin_while(struct lane *lane, shared_word *position, uint32_t stale) {
  int64_t deadline = 0;
  for (unsigned spins = 1; load(position) == stale; spins++) {
    relax();
    if (spins % SPINS_PER_CLOCK_READ != 0) continue;
    int64_t now = now_nanos();
    if (deadline == 0) deadline = now + (lane->woke_peer ? SPIN_NANOS_AFTER_WAKING : SPIN_NANOS);
    if (now > deadline) return false;
  }
  return true;
}

/* Each wait of a call draws a ticket. A gap shows that other calls flow, which need the cores. */
static bool may_spin(struct channel *channel, struct lane *lane, struct waiter *waiter) {
  uint32_t gap = 1;
  if (lane->carries_calls) {
    uint32_t ticket = atomic_fetch_add_explicit(&channel->tickets, 1, memory_order_relaxed);
    gap = ticket - atomic_exchange_explicit(&lane->last_ticket, ticket, memory_order_relaxed);
  }
  return gap < 2 * channel->core_pairs && (waiter->rest_nanos == 0 || now_nanos() > waiter->rest_end);
}

static void rest(struct waiter *waiter) {
  if (waiter->rest_nanos < LONGEST_REST_NANOS) {
    waiter->rest_nanos = waiter->rest_nanos == 0 ? SHORTEST_REST_NANOS : 2 * waiter->rest_nanos;
  }
  waiter->rest_end = now_nanos() + waiter->rest_nanos;
}

/* The peer ends a nap itself, where a bell must pass through another thread. */
static void nap_while(struct channel *channel, shared_word *position, uint32_t stale,
                      shared_word *asleep) {
  if (channel->nap.tv_nsec == 0 || load(position) != stale) return;
  atomic_store(asleep, NAPPING);
  if (load(position) == stale) {
    syscall(SYS_futex, asleep, FUTEX_WAIT, NAPPING, &channel->nap, NULL, 0);
  }
  atomic_store(asleep, AWAKE);
}

/* Returns the peer's position. If that is still `stale`, the peer rings when it moves. */
static uint32_t await_change(struct channel *channel, struct lane *lane, struct waiter *waiter,
                             shared_word *position, uint32_t stale, shared_word *asleep, bool naps) {
  uint32_t seen = load(position);
  if (seen != stale) return seen;
  if (may_spin(channel, lane, waiter)) {
    if (spin_while(lane, position, stale)) {
      waiter->rest_nanos = 0;
    } else {
      rest(waiter);
    }
  }
  atomic_store_explicit(&lane->woke_peer, false, memory_order_relaxed);
  if (naps && lane->carries_calls) nap_while(channel, position, stale, asleep);
  seen = load(position);
  if (seen != stale) return seen;
  atomic_store(asleep, AWAITING_BELL);
  seen = load(position);
  if (seen != stale) atomic_store(asleep, AWAKE);
  return seen;
}

static void wake(struct channel *channel, struct lane *lane, shared_word *asleep, int sleeper) {
  uint32_t untrusted_state = load(asleep) == AWAKE ? AWAKE : (uint32_t)atomic_exchange(asleep, AWAKE);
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

#if defined(__x86_64__)
#define MAY_FETCH_TO_WRITE __attribute__((target("prfchw")))
#else
#define MAY_FETCH_TO_WRITE
#endif

/* The ring's lines are in the peer's cache. memcpy asks for them too late, and takes twice as long. */
MAY_FETCH_TO_WRITE static void copy_ahead(int8_t *target, const int8_t *source, size_t count) {
  size_t fetched = 0, done = 0;
  for (; done + CACHE_LINE <= count; done += CACHE_LINE) {
    for (; fetched < count && fetched < done + FETCH_AHEAD; fetched += CACHE_LINE) {
      __builtin_prefetch(source + fetched, 0);
      __builtin_prefetch(target + fetched, 1);
    }
    memcpy(target + done, source + done, CACHE_LINE);
  }
  memcpy(target + done, source + done, count - done);
}

/* While the peer works, takes the lines for the next message, which may be like the last. */
MAY_FETCH_TO_WRITE static void claim_lines(struct lane *lane, uint32_t last_write) {
  uint32_t most = last_write < MOST_CLAIMED ? smaller(last_write, lane->known_free) : 0;
  for (uint32_t ahead = CACHE_LINE; ahead <= most; ahead += CACHE_LINE) {
    __builtin_prefetch(lane->out->bytes + ((lane->written + ahead) & (lane->capacity - 1)), 1);
  }
}

/* Returns false if the array is too short, except that JNI's own functions throw then. */
static bool copy(JNIEnv *env, const struct channel *channel, jbyteArray array, jint offset, jint count,
                 int8_t *shared, bool inwards) {
  if (count < LONG_COPY && !channel->in_whole_words) {
    if (inwards) {
      (*env)->SetByteArrayRegion(env, array, offset, count, shared);
    } else {
      (*env)->GetByteArrayRegion(env, array, offset, count, shared);
    }
    return true;
  }
  if (offset < 0 || count > (*env)->GetArrayLength(env, array) - offset) return false;
  int8_t *bytes = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
  if (bytes == NULL) return false;
  int8_t *target = inwards ? bytes + offset : shared, *source = inwards ? shared : bytes + offset;
  (!channel->in_whole_words ? copy_ahead : inwards ? read_words : write_words)(target, source, (size_t)count);
  (*env)->ReleasePrimitiveArrayCritical(env, array, bytes, inwards ? 0 : JNI_ABORT);
  return true;
}

JNIEXPORT jlong JNICALL RINGS(map)(JNIEnv *env, jclass owner, jint memory_fd, jint bell_out,
                                   jint lanes, jboolean host, jboolean under_gramine) {
  (void)env, (void)owner;
  int halvings = halvings_for(lanes);
  if (halvings < 0) return 0;
  size_t size = sizeof(struct channel) + (size_t)lanes * sizeof(struct lane);
  struct channel *channel = aligned_alloc(CACHE_LINE, size);
  if (channel == NULL) return 0;
  memset(channel, 0, size);
  channel->memory = mmap(NULL, SHARED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, memory_fd, 0);
  if (channel->memory == MAP_FAILED) {
    free(channel);
    return 0;
  }
  channel->bell_out = bell_out;
  channel->nap.tv_nsec = under_gramine ? 0 : NAP_NANOS;
  channel->in_whole_words = under_gramine && !host;
  /* A spinner needs a second core for its peer, or it only delays what it waits for. */
  cpu_set_t cores;
  channel->core_pairs = sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores) / 2;
  char *next = channel->memory;
  for (int i = 0; i < lanes; i++) {
    struct lane *lane = &channel->lanes[i];
    lane->capacity = usual_capacity(i) >> halvings;
    size_t ring_bytes = sizeof(struct ring) + lane->capacity;
    struct ring *to_enclave = (struct ring *)next, *to_host = (struct ring *)(next + ring_bytes);
    lane->in = host ? to_host : to_enclave;
    lane->out = host ? to_enclave : to_host;
    lane->carries_calls = i >= SERVICE_LANES;
    next += 2 * ring_bytes;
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
                                   jbyteArray target, jint offset, jint room, jboolean naps) {
  (void)owner;
  struct channel *channel = (struct channel *)(intptr_t)address;
  struct lane *lane = &channel->lanes[number];
  struct ring *ring = lane->in;
  uint32_t ready = await_change(channel, lane, &lane->reader, &ring->untrusted_written, lane->read,
                                &ring->reader_asleep, naps) - lane->read;
  if (ready > lane->capacity) return BROKEN;
  uint32_t start = lane->read & (lane->capacity - 1);
  uint32_t count = smaller(smaller(ready, (uint32_t)room), lane->capacity - start);
  if (count == 0) return 0;
  if (!copy(env, channel, target, offset, (jint)count, ring->bytes + start, true)) return BROKEN;
  lane->read += count;
  atomic_store(&ring->untrusted_read, lane->read);
  wake(channel, lane, &ring->writer_asleep, 2 * number + 1);
  return (jint)count;
}

JNIEXPORT jint JNICALL RINGS(write)(JNIEnv *env, jclass owner, jlong address, jint number,
                                    jbyteArray source, jint offset, jint length, jboolean naps) {
  (void)owner;
  struct channel *channel = (struct channel *)(intptr_t)address;
  struct lane *lane = &channel->lanes[number];
  struct ring *ring = lane->out;
  if (lane->known_free < (uint32_t)length) {
    uint32_t full = lane->written - lane->capacity;
    uint32_t free_bytes = await_change(channel, lane, &lane->writer, &ring->untrusted_read, full,
                                       &ring->writer_asleep, naps) - full;
    if (free_bytes > lane->capacity) return BROKEN;
    lane->known_free = free_bytes;
  }
  uint32_t start = lane->written & (lane->capacity - 1);
  uint32_t count = smaller(smaller(lane->known_free, (uint32_t)length), lane->capacity - start);
  if (count == 0) return 0;
  if (!copy(env, channel, source, offset, (jint)count, ring->bytes + start, false)) return BROKEN;
  lane->written += count;
  lane->known_free -= count;
  atomic_store(&ring->untrusted_written, lane->written);
  wake(channel, lane, &ring->reader_asleep, 2 * number);
  if (!channel->in_whole_words) claim_lines(lane, count);
  return (jint)count;
}

JNIEXPORT jint JNICALL RINGS(awaitBell)(JNIEnv *env, jclass owner, jint bell_in, jint millis) {
  (void)env, (void)owner;
  if (millis > 0) {
    int ready = poll(&(struct pollfd){.fd = bell_in, .events = POLLIN}, 1, millis);
    if (ready == 0 || (ready < 0 && errno == EINTR)) return NO_BELL;
  }
  uint16_t untrusted_sleeper;
  for (size_t done = 0; done < sizeof untrusted_sleeper;) {
    ssize_t count = read(bell_in, (char *)&untrusted_sleeper + done, sizeof untrusted_sleeper - done);
    if (count == 0 || (count < 0 && errno != EINTR)) return BROKEN;
    if (count > 0) done += (size_t)count;
  }
  return untrusted_sleeper;
}
