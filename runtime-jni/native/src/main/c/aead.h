/* ChaCha20-Poly1305 (RFC 8439), in place. It takes constant time without help from the CPU. */
#ifndef GENET_AEAD_H
#define GENET_AEAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { KEY_BYTES = 32 };

/* What it takes to open one ciphertext, besides the key. */
struct seal {
  uint8_t nonce[12];
  uint8_t tag[16];
};

/* Reads the seal's nonce, and writes its tag. */
void aead_seal(const uint8_t key[KEY_BYTES], struct seal *seal, const void *associated,
               size_t associated_length, void *text, size_t length);

/* Decrypts only what is authentic. */
bool aead_open(const uint8_t key[KEY_BYTES], const struct seal *seal, const void *associated,
               size_t associated_length, void *text, size_t length);

/* Ends the process if the system has none. */
void fill_randomly(void *bytes, size_t length);

#endif
