/* Moves bytes through the shared rings. Rings.java states the contract of each function. */
#include <errno.h>
#include <jni.h>
#include <poll.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#include "layout.h"
#include "waiting.h"
#include "words.h"

#define RINGS(name) Java_dev_genet_internal_channel_Rings_##name

enum { BROKEN = -1, NO_BELL = UINT16_MAX + 1 };
/* From this size on, a copy is worth fetching ahead for, and by so much. */
enum { LONG_COPY = 512, FETCH_AHEAD = 2048, MOST_CLAIMED = 8192 };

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
};

struct channel {
  void *memory;
  bool in_whole_words;
  int nudges; /* on the host, or else -1 */
  struct waiting waiting;
  struct lane lanes[];
};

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
  channel->nudges = host ? eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK) : -1;
  channel->waiting.bell_out = bell_out;
  channel->waiting.shares_futexes = !under_gramine;
  channel->in_whole_words = under_gramine && !host;
  /* A spinner needs a second core for its peer, or it only delays what it waits for. */
  cpu_set_t cores;
  channel->waiting.core_pairs = sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores) / 2;
  char *next = channel->memory;
  for (int i = 0; i < lanes; i++) {
    struct lane *lane = &channel->lanes[i];
    lane->capacity = usual_capacity(i) >> halvings;
    size_t ring_bytes = sizeof(struct ring) + lane->capacity;
    struct ring *to_enclave = (struct ring *)next, *to_host = (struct ring *)(next + ring_bytes);
    lane->in = host ? to_host : to_enclave;
    lane->out = host ? to_enclave : to_host;
    lane->reader.carries_calls = lane->writer.carries_calls = i >= SERVICE_LANES;
    next += 2 * ring_bytes;
  }
  return (jlong)(intptr_t)channel;
}

JNIEXPORT void JNICALL RINGS(unmap)(JNIEnv *env, jclass owner, jlong address) {
  (void)env, (void)owner;
  struct channel *channel = (struct channel *)(intptr_t)address;
  munmap(channel->memory, SHARED_BYTES);
  if (channel->nudges >= 0) close(channel->nudges);
  free(channel);
}

JNIEXPORT jint JNICALL RINGS(read)(JNIEnv *env, jclass owner, jlong address, jint number,
                                   jbyteArray target, jint offset, jint room, jboolean naps) {
  (void)owner;
  struct channel *channel = (struct channel *)(intptr_t)address;
  struct lane *lane = &channel->lanes[number];
  struct ring *ring = lane->in;
  uint32_t ready = await_change(&channel->waiting, &lane->reader, &ring->untrusted_written, lane->read,
                                &ring->reader_asleep, naps) - lane->read;
  if (ready > lane->capacity) return BROKEN;
  uint32_t start = lane->read & (lane->capacity - 1);
  uint32_t count = smaller(smaller(ready, (uint32_t)room), lane->capacity - start);
  if (count == 0) return 0;
  if (!copy(env, channel, target, offset, (jint)count, ring->bytes + start, true)) return BROKEN;
  lane->read += count;
  atomic_store(&ring->untrusted_read, lane->read);
  wake(&channel->waiting, &lane->reader, &ring->writer_asleep, 2 * number + 1);
  return (jint)count;
}

JNIEXPORT jint JNICALL RINGS(write)(JNIEnv *env, jclass owner, jlong address, jint number,
                                    jbyteArray source, jint offset, jint length, jboolean naps,
                                    jboolean wakes) {
  (void)owner;
  struct channel *channel = (struct channel *)(intptr_t)address;
  struct lane *lane = &channel->lanes[number];
  struct ring *ring = lane->out;
  if (lane->known_free < (uint32_t)length) {
    uint32_t full = lane->written - lane->capacity;
    /* Or both could sleep. */
    if (load(&ring->untrusted_read) == full) wake(&channel->waiting, &lane->writer, &ring->reader_asleep, 2 * number);
    uint32_t free_bytes = await_change(&channel->waiting, &lane->writer, &ring->untrusted_read, full,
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
  if (wakes) wake(&channel->waiting, &lane->reader, &ring->reader_asleep, 2 * number);
  if (!channel->in_whole_words) claim_lines(lane, count);
  return (jint)count;
}

JNIEXPORT void JNICALL RINGS(nudge)(JNIEnv *env, jclass owner, jlong address) {
  (void)env, (void)owner;
  eventfd_write(((struct channel *)(intptr_t)address)->nudges, 1);
}

JNIEXPORT jint JNICALL RINGS(awaitBell)(JNIEnv *env, jclass owner, jlong address, jint bell_in, jint millis) {
  (void)env, (void)owner;
  if (millis > 0) {
    struct pollfd sources[] = {{.fd = bell_in, .events = POLLIN},
                               {.fd = ((struct channel *)(intptr_t)address)->nudges, .events = POLLIN}};
    int ready = poll(sources, 2, millis);
    if (sources[1].revents != 0) eventfd_read(sources[1].fd, &(eventfd_t){0});
    if (sources[0].revents == 0 && (ready >= 0 || errno == EINTR)) return NO_BELL;
  }
  uint16_t untrusted_sleeper;
  for (size_t done = 0; done < sizeof untrusted_sleeper;) {
    ssize_t count = read(bell_in, (char *)&untrusted_sleeper + done, sizeof untrusted_sleeper - done);
    if (count == 0 || (count < 0 && errno != EINTR)) return BROKEN;
    if (count > 0) done += (size_t)count;
  }
  return untrusted_sleeper;
}
