/* For each prefix of 0, 7, 14, ... prints its ciphertext, its tag and its HMAC. */
#include <stdio.h>
#include <string.h>

#include "aead.h"
#include "sha256.h"

static void print(const uint8_t *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
}

int main(void) {
  uint8_t data[1100], text[sizeof data], digest[SHA256_BYTES];
  for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)(i * 7);
  for (size_t length = 0; length < sizeof data; length++) {
    const uint8_t *key = data + length % 256;
    struct seal seal = {.nonce = {(uint8_t)length}};
    memcpy(text, data, length);
    aead_seal(key, &seal, data, length % 40, text, length);
    hmac_sha256(key, data, length, digest);
    print(text, length);
    print(seal.tag, sizeof seal.tag);
    print(digest, sizeof digest);
    puts("");
    if (aead_open(key, &seal, data, length % 40 + 1, text, length)) return 1;
    if (!aead_open(key, &seal, data, length % 40, text, length) || memcmp(text, data, length)) return 2;
  }
}
