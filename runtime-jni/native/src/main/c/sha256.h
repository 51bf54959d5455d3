#ifndef GENET_SHA256_H
#define GENET_SHA256_H

#include <stddef.h>
#include <stdint.h>

enum { SHA256_BYTES = 32, SHA256_HEX = 64, SHA256_BLOCK = 64 };

struct sha256 {
  uint32_t state[8];
  uint64_t length;
};

struct sha256 sha256_start(void);

/* The length is a multiple of SHA256_BLOCK. */
void sha256_add_blocks(struct sha256 *hash, const void *data, size_t length);

void sha256_finish(struct sha256 hash, const void *data, size_t length, uint8_t digest[SHA256_BYTES]);

/* In lower-case hexadecimal, with a terminating zero. */
void sha256_spell(const uint8_t digest[SHA256_BYTES], char hex[SHA256_HEX + 1]);

void sha256_hex(const void *data, size_t length, char hex[SHA256_HEX + 1]);

void hmac_sha256(const uint8_t key[SHA256_BYTES], const void *data, size_t length,
                 uint8_t digest[SHA256_BYTES]);

#endif
