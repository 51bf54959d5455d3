/*
 * Copies that touch shared memory only in aligned words of eight bytes. Any other access from an SGX
 * enclave can leak stale data to a host that has mapped a device there (INTEL-SA-00615 and -00657).
 */
#ifndef GENET_WORDS_H
#define GENET_WORDS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { WORD = sizeof(uint64_t) };

static inline size_t part_of_word(size_t skipped, size_t wanted) {
  return wanted < WORD - skipped ? wanted : WORD - skipped;
}

static inline void read_words(int8_t *own, const int8_t *shared, size_t count) {
  size_t skipped = (uintptr_t)shared % WORD;
  const volatile uint64_t *next = (const volatile uint64_t *)(shared - skipped);
  for (size_t done = 0, part; done < count; done += part, skipped = 0) {
    part = part_of_word(skipped, count - done);
    uint64_t word = *next++;
    if (part == WORD) {
      memcpy(own + done, &word, WORD);
    } else {
      memcpy(own + done, (int8_t *)&word + skipped, part);
    }
  }
}

/* A word's other bytes are written back as they were, since the reader may still need them. */
static inline void write_words(int8_t *shared, const int8_t *own, size_t count) {
  size_t skipped = (uintptr_t)shared % WORD;
  volatile uint64_t *next = (volatile uint64_t *)(shared - skipped);
  for (size_t done = 0, part; done < count; done += part, skipped = 0) {
    part = part_of_word(skipped, count - done);
    uint64_t word;
    if (part == WORD) {
      memcpy(&word, own + done, WORD);
    } else {
      word = *next;
      memcpy((int8_t *)&word + skipped, own + done, part);
    }
    *next++ = word;
  }
}

#endif
