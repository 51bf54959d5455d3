/* The layout of shared memory: two rings for each lane, each a header and then its bytes. */
#ifndef GENET_LAYOUT_H
#define GENET_LAYOUT_H

#include <stdalign.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum { SHARED_BYTES = 16 << 20, CACHE_LINE = 64 };

/* The first lanes carry control and output. Then call lanes and callback lanes alternate. */
enum { SERVICE_LANES = 2 };

/* The lowest lanes are given out first, so they have the largest rings. */
enum { LARGE_RING = 128 << 10, MEDIUM_RING = 16 << 10, SMALL_RING = 1 << 10 };
enum { LARGE_CALL_LANES = 12, MEDIUM_CALL_LANES = 196, LARGE_CALLBACK_LANES = 4, MEDIUM_CALLBACK_LANES = 28 };

/* What a ring says of its reader and of its writer. A fresh one has no reader yet, and needs a bell. */
enum { AWAITING_BELL, AWAKE, NAPPING };

/* Only the low half is used, where a futex looks. words.h says why it is so wide. */
typedef _Atomic uint64_t shared_word;

/* Positions count bytes since the start and wrap at 2^32. The other side may write anything here. */
struct ring {
  alignas(CACHE_LINE) shared_word untrusted_written;
  alignas(CACHE_LINE) shared_word untrusted_read;
  alignas(CACHE_LINE) shared_word reader_asleep;
  alignas(CACHE_LINE) shared_word writer_asleep;
  alignas(CACHE_LINE) int8_t bytes[];
};

static inline uint32_t usual_capacity(int lane) {
  if (lane < SERVICE_LANES) return MEDIUM_RING;
  int rank = (lane - SERVICE_LANES) / 2, is_for_calls = (lane - SERVICE_LANES) % 2 == 0;
  int large = is_for_calls ? LARGE_CALL_LANES : LARGE_CALLBACK_LANES;
  int medium = is_for_calls ? MEDIUM_CALL_LANES : MEDIUM_CALLBACK_LANES;
  return rank < large ? LARGE_RING : rank < large + medium ? MEDIUM_RING : SMALL_RING;
}

/* How often all rings are halved, so that they fit. Negative if they never do. */
static inline int halvings_for(int lanes) {
  for (int halvings = 0; SMALL_RING >> halvings >= CACHE_LINE; halvings++) {
    size_t bytes = 0;
    for (int lane = 0; lane < lanes; lane++) bytes += 2 * (sizeof(struct ring) + (usual_capacity(lane) >> halvings));
    if (bytes <= SHARED_BYTES) return halvings;
  }
  return -1;
}

#endif
