/* The file .genet-key, in which an encrypted mount's own key lies wrapped. docs/formats.md describes it. */
#ifndef GENET_KEY_FILE_H
#define GENET_KEY_FILE_H

#include "../policy.h"
#include "../sealing.h"
#include "../sha256.h"
#include "place.h"

#define KEY_FILE RESERVED_PREFIX "key"

enum { PAUSE_MICROS = 20000, PAUSES_FOR_A_REPLICA = 250 };

/* The formats. In the first the files are under the mount's key itself, which outlasts versions. */
enum { UNVERSIONED = 1, VERSIONED };

/* Both formats have one length, so that one write within a sector replaces either. */
struct wrapped_key {
  struct wrapping {
    char magic[7];
    uint8_t format;
    uint16_t file_format;
    uint16_t earlier_format; /* not 0 while some files may be under an earlier key */
    struct key_request request;
    union {
      uint8_t path_digest[SHA256_BYTES];
      struct {
        uint8_t short_path_digest[12];
        struct key_request earlier_request;
      };
    };
  } by;
  struct seal seal;
  uint8_t key[KEY_BYTES];
};

/* The second place holds the former key, while a mount moves to a provisioned one. */
enum key_place { OWN_KEY, FORMER_KEY };

_Noreturn void refuse_mount(const struct mount *mount, const char *reason);
_Noreturn void refuse_key_file(const struct mount *mount);

struct wrapping current_wrapping(const struct mount *mount);

/* In these, `provisioned` is NULL for the sealing key. */

/* Gives the file's first key, still wrapped, after making one for an empty folder. */
struct wrapped_key key_file_load(const struct mount *mount, const uint8_t *provisioned);

struct wrapped_key key_file_load_former(const struct mount *mount);

bool key_file_opens(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key untrusted);

void key_file_unwrap(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key *untrusted);

/* A crash leaves the old contents of that place or the new. */
void key_file_store(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key opened,
                    enum key_place place);

void key_file_drop_former(const struct mount *mount);

#endif
