/* Keys that belong to the enclave's signer and product, up to its security version. */
#ifndef GENET_SEALING_H
#define GENET_SEALING_H

#include <stdint.h>

#include "aead.h"

enum key_source { FROM_FILE, FROM_CPU, FROM_OWNER };

/* Which key sealed something. It is stored beside the data, so a later version can ask for it. */
struct key_request {
  uint8_t source;
  uint8_t unused;
  uint16_t security_version;
  uint8_t cpu_version[16];
};

enum key_purpose { FOR_DATA = 1, FOR_MOUNTS, FOR_FILES };

/* Without SGX, all keys come from this one. */
extern uint8_t product_key[KEY_BYTES];

/* Derives the product's key from the user's file, which is made if need be. */
void load_product_key(const char *file);

/* Keeps the keys of the accepted versions, and wipes product_key, which would give later ones too. */
void forget_later_keys(void);

/* Returns NULL, or why this enclave does not get that key. */
const char *derive_sealing_key(enum key_purpose purpose, const struct key_request *untrusted,
                               uint8_t key[KEY_BYTES]);

struct key_request current_key_request(void);

#endif
