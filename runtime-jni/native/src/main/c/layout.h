/* The layout of shared memory: two rings for each lane, each a header and then its bytes. */
#ifndef GENET_LAYOUT_H
#define GENET_LAYOUT_H

#include <stdalign.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum { SHARED_BYTES = 16 << 20, LARGEST_RING = 1 << 20, CACHE_LINE = 64 };

/* The last lanes carry control and output, as Channel.java has it. */
enum { SERVICE_LANES = 2 };

/* What a ring says of its reader and of its writer. */
enum { AWAKE, AWAITING_BELL, NAPPING };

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

/* The largest power of two with which all rings fit. */
static inline uint32_t ring_capacity(int lanes) {
  uint32_t capacity = LARGEST_RING;
  while (2 * (size_t)lanes * (sizeof(struct ring) + capacity) > SHARED_BYTES) capacity /= 2;
  return capacity;
}

static inline struct ring *ring_at(void *memory, uint32_t capacity, int lane, int to_host) {
  size_t index = 2 * (size_t)lane + (to_host ? 1 : 0);
  return (struct ring *)((char *)memory + index * (sizeof(struct ring) + capacity));
}

#endif
