#include "aead.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are copied as they lie in memory");

/* One word of each of four blocks, which are computed side by side. */
typedef uint32_t lanes __attribute__((vector_size(16)));
__extension__ typedef unsigned __int128 wide;

enum { WORDS = 16, LANES = 4, STREAM_BYTES = LANES * WORDS * 4 };

static inline lanes rotated(lanes word, int bits) { return word << bits | word >> (32 - bits); }

static inline void quarter_round(lanes *x, int a, int b, int c, int d) {
  x[a] += x[b], x[d] = rotated(x[d] ^ x[a], 16);
  x[c] += x[d], x[b] = rotated(x[b] ^ x[c], 12);
  x[a] += x[b], x[d] = rotated(x[d] ^ x[a], 8);
  x[c] += x[d], x[b] = rotated(x[b] ^ x[c], 7);
}

static void key_stream(const uint8_t *key, const uint8_t *nonce, uint32_t block,
                       uint32_t stream[LANES][WORDS]) {
  uint32_t words[WORDS];
  memcpy(words, "expand 32-byte k", 16);
  memcpy(words + 4, key, KEY_BYTES);
  words[12] = block;
  memcpy(words + 13, nonce, 12);
  lanes start[WORDS], x[WORDS];
  for (int i = 0; i < WORDS; i++) start[i] = (lanes){0} + words[i];
  start[12] += (lanes){0, 1, 2, 3};
  memcpy(x, start, sizeof x);
  for (int round = 0; round < 10; round++) {
    quarter_round(x, 0, 4, 8, 12), quarter_round(x, 1, 5, 9, 13);
    quarter_round(x, 2, 6, 10, 14), quarter_round(x, 3, 7, 11, 15);
    quarter_round(x, 0, 5, 10, 15), quarter_round(x, 1, 6, 11, 12);
    quarter_round(x, 2, 7, 8, 13), quarter_round(x, 3, 4, 9, 14);
  }
  for (int i = 0; i < WORDS; i++) {
    for (int lane = 0; lane < LANES; lane++) stream[lane][i] = x[i][lane] + start[i][lane];
  }
}

static void apply_stream(const uint8_t *key, const uint8_t *nonce, uint8_t *text, size_t length) {
  uint32_t stream[LANES][WORDS];
  const uint8_t *bytes = (const uint8_t *)stream;
  uint32_t block = 1;
  for (; length >= STREAM_BYTES; length -= STREAM_BYTES, text += STREAM_BYTES, block += LANES) {
    key_stream(key, nonce, block, stream);
    for (size_t i = 0; i < STREAM_BYTES; i++) text[i] ^= bytes[i];
  }
  if (length > 0) key_stream(key, nonce, block, stream);
  for (size_t i = 0; i < length; i++) text[i] ^= bytes[i];
}

/* The sum is low + 2^64 middle + 2^128 high, reduced only partly modulo 2^130 - 5. */
struct polynomial {
  uint64_t r[2], low, middle, high;
};

static void absorb_padded(struct polynomial *p, const void *bytes, size_t length) {
  uint64_t wrapped = p->r[1] + (p->r[1] >> 2);
  for (size_t at = 0; at < length; at += 16) {
    uint64_t piece[2] = {0};
    if (length - at >= 16) {
      memcpy(piece, (const uint8_t *)bytes + at, 16);
    } else {
      memcpy(piece, (const uint8_t *)bytes + at, length - at);
    }
    wide low = (wide)p->low + piece[0];
    wide middle = (wide)p->middle + piece[1] + (low >> 64);
    uint64_t high = p->high + (uint64_t)(middle >> 64) + 1;
    wide first = (wide)(uint64_t)low * p->r[0] + (wide)(uint64_t)middle * wrapped;
    wide second = (wide)(uint64_t)low * p->r[1] + (wide)(uint64_t)middle * p->r[0] +
                  (wide)high * wrapped + (first >> 64);
    uint64_t third = high * p->r[0] + (uint64_t)(second >> 64);
    low = (wide)(uint64_t)first + (wide)(third >> 2) * 5;
    middle = (wide)(uint64_t)second + (low >> 64);
    p->low = (uint64_t)low;
    p->middle = (uint64_t)middle;
    p->high = (third & 3) + (uint64_t)(middle >> 64);
  }
}

static wide tag_of(const uint8_t *key, const uint8_t *nonce, const void *associated,
                   size_t associated_length, const void *text, size_t length) {
  uint32_t stream[LANES][WORDS];
  key_stream(key, nonce, 0, stream);
  struct polynomial p = {0};
  wide mask;
  memcpy(p.r, stream[0], sizeof p.r);
  memcpy(&mask, stream[0] + 4, sizeof mask);
  p.r[0] &= 0x0ffffffc0fffffff;
  p.r[1] &= 0x0ffffffc0ffffffc;
  absorb_padded(&p, associated, associated_length);
  absorb_padded(&p, text, length);
  absorb_padded(&p, (uint64_t[]){associated_length, length}, 16);
  uint64_t carry = (uint64_t)(((wide)p.middle + (((wide)p.low + 5) >> 64)) >> 64);
  uint64_t reaches_modulus = (p.high + carry) >> 2;
  return ((wide)p.middle << 64 | p.low) + 5 * reaches_modulus + mask;
}

void aead_seal(const uint8_t key[KEY_BYTES], struct seal *seal, const void *associated,
               size_t associated_length, void *text, size_t length) {
  apply_stream(key, seal->nonce, text, length);
  wide tag = tag_of(key, seal->nonce, associated, associated_length, text, length);
  memcpy(seal->tag, &tag, sizeof seal->tag);
}

bool aead_open(const uint8_t key[KEY_BYTES], const struct seal *seal, const void *associated,
               size_t associated_length, void *text, size_t length) {
  wide difference;
  memcpy(&difference, seal->tag, sizeof seal->tag);
  difference ^= tag_of(key, seal->nonce, associated, associated_length, text, length);
  if (((uint64_t)difference | (uint64_t)(difference >> 64)) != 0) return false;
  apply_stream(key, seal->nonce, text, length);
  return true;
}

void fill_randomly(void *bytes, size_t length) {
  if (getentropy(bytes, length)) abort();
}
