/* SHA-256 (FIPS 180-4). The launcher hashes the whole JDK at each start, so speed matters. */
#include "sha256.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK = SHA256_BLOCK };

static const uint32_t INITIAL[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

static const uint32_t ROUND[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

typedef void compressor(uint32_t state[8], const uint8_t *data, size_t blocks);

static uint32_t rotate(uint32_t x, int bits) { return x >> bits | x << (32 - bits); }

static void compress_portably(uint32_t state[8], const uint8_t *data, size_t blocks) {
  for (; blocks > 0; blocks--, data += BLOCK) {
    uint32_t w[64];
    for (int t = 0; t < 16; t++) {
      const uint8_t *word = data + 4 * t;
      w[t] = (uint32_t)word[0] << 24 | (uint32_t)word[1] << 16 | (uint32_t)word[2] << 8 | word[3];
    }
    for (int t = 16; t < 64; t++) {
      uint32_t x = w[t - 15], y = w[t - 2];
      w[t] = w[t - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ x >> 3) + w[t - 7] +
             (rotate(y, 17) ^ rotate(y, 19) ^ y >> 10);
    }
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (int t = 0; t < 64; t++) {
      uint32_t first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) +
                       ROUND[t] + w[t];
      uint32_t second =
          (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      h = g, g = f, f = e, e = d + first, d = c, c = b, b = a, a = first + second;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
  }
}

#if defined(__x86_64__) && !defined(GENET_PORTABLE_SHA256)
#include <cpuid.h>
#include <immintrin.h>

__attribute__((target("sha,sse4.1"))) static void compress_with_sha_ni(uint32_t state[8],
                                                                       const uint8_t *data,
                                                                       size_t blocks) {
  const __m128i big_endian = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
  __m128i abef = _mm_set_epi32((int)state[0], (int)state[1], (int)state[4], (int)state[5]);
  __m128i cdgh = _mm_set_epi32((int)state[2], (int)state[3], (int)state[6], (int)state[7]);
  for (; blocks > 0; blocks--, data += BLOCK) {
    __m128i abef_before = abef, cdgh_before = cdgh, w[16];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
      if (i < 4) {
        w[i] = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)data + i), big_endian);
      } else {
        __m128i partial = _mm_add_epi32(_mm_sha256msg1_epu32(w[i - 4], w[i - 3]),
                                        _mm_alignr_epi8(w[i - 1], w[i - 2], 4));
        w[i] = _mm_sha256msg2_epu32(partial, w[i - 1]);
      }
      __m128i input = _mm_add_epi32(w[i], _mm_loadu_si128((const __m128i *)ROUND + i));
      cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
      abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_srli_si128(input, 8));
    }
    abef = _mm_add_epi32(abef, abef_before);
    cdgh = _mm_add_epi32(cdgh, cdgh_before);
  }
  uint32_t feba[4], hgdc[4];
  _mm_storeu_si128((__m128i *)feba, abef);
  _mm_storeu_si128((__m128i *)hgdc, cdgh);
  uint32_t ordered[8] = {feba[3], feba[2], hgdc[3], hgdc[2], feba[1], feba[0], hgdc[1], hgdc[0]};
  memcpy(state, ordered, sizeof ordered);
}

static compressor *fastest_compressor(void) {
  unsigned eax, ebx, ecx, edx;
  int has_sha = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_SHA);
  return has_sha ? compress_with_sha_ni : compress_portably;
}
#else
static compressor *fastest_compressor(void) { return compress_portably; }
#endif

static void compress(uint32_t state[8], const void *data, size_t blocks) {
  /* Asking the CPU is slow in a virtual machine, and slower in an enclave. */
  static compressor *_Atomic fastest;
  if (fastest == NULL) fastest = fastest_compressor();
  fastest(state, data, blocks);
}

struct sha256 sha256_start(void) {
  struct sha256 hash = {0};
  memcpy(hash.state, INITIAL, sizeof hash.state);
  return hash;
}

void sha256_add_blocks(struct sha256 *hash, const void *data, size_t length) {
  compress(hash->state, data, length / BLOCK);
  hash->length += length;
}

void sha256_finish(struct sha256 hash, const void *data, size_t length, uint8_t digest[SHA256_BYTES]) {
  size_t rest = length % BLOCK;
  sha256_add_blocks(&hash, data, length - rest);
  uint8_t tail[2 * BLOCK] = {0};
  size_t padded = rest < BLOCK - 8 ? BLOCK : 2 * BLOCK;
  memcpy(tail, (const uint8_t *)data + (length - rest), rest);
  tail[rest] = 0x80;
  for (size_t i = 0; i < 8; i++) tail[padded - 1 - i] = (uint8_t)((hash.length + rest) * 8 >> 8 * i);
  compress(hash.state, tail, padded / BLOCK);
  for (int i = 0; i < SHA256_BYTES; i++) digest[i] = (uint8_t)(hash.state[i / 4] >> (24 - 8 * (i % 4)));
}

void sha256_spell(const uint8_t digest[SHA256_BYTES], char hex[SHA256_HEX + 1]) {
  for (int i = 0; i < SHA256_BYTES; i++) snprintf(hex + 2 * i, 3, "%02x", digest[i]);
}

void sha256_hex(const void *data, size_t length, char hex[SHA256_HEX + 1]) {
  uint8_t digest[SHA256_BYTES];
  sha256_finish(sha256_start(), data, length, digest);
  sha256_spell(digest, hex);
}

static void hash_after_key(const uint8_t *key, uint8_t pad, const void *data, size_t length, uint8_t *digest) {
  uint8_t block[BLOCK];
  for (int i = 0; i < BLOCK; i++) block[i] = pad ^ (i < SHA256_BYTES ? key[i] : 0);
  struct sha256 hash = sha256_start();
  sha256_add_blocks(&hash, block, BLOCK);
  sha256_finish(hash, data, length, digest);
  explicit_bzero(block, sizeof block);
}

void hmac_sha256(const uint8_t key[SHA256_BYTES], const void *data, size_t length,
                 uint8_t digest[SHA256_BYTES]) {
  uint8_t inner[SHA256_BYTES];
  hash_after_key(key, 0x36, data, length, inner);
  hash_after_key(key, 0x5c, inner, sizeof inner, digest);
}
