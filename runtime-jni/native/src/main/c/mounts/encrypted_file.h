/*
 * The format of an encrypted file, which docs/formats.md describes: a tree of pages under one
 * header. A change takes effect by one write of that header, and until then writes wait in a log.
 * Functions fail with -1 and errno.
 */
#ifndef GENET_ENCRYPTED_FILE_H
#define GENET_ENCRYPTED_FILE_H

#include <stdbool.h>
#include <stdint.h>

#include "../aead.h"
#include "write_log.h"

#define LARGEST_FILE (64ULL << 30)

struct encrypted_file;

/* A file's next contents. */
struct change {
  int plain; /* a descriptor that has the changed and the new pages */
  uint64_t size;
  uint32_t kept_pages; /* all later ones are new */
  const uint32_t *changed;
  size_t changed_count;
  bool durable;
};

/* Writes the header of an empty file over whatever is there. */
int encrypted_format(int fd, const uint8_t mount_key[KEY_BYTES], const char *name);

/* NULL unless its header is authentic and has this name. The descriptor stays the caller's. */
struct encrypted_file *encrypted_open(int fd, const uint8_t mount_key[KEY_BYTES], const char *name);

void encrypted_free(struct encrypted_file *file);

/* Without what the log adds. */
uint64_t encrypted_size(const struct encrypted_file *file);

bool encrypted_has_name(const struct encrypted_file *file, const char *name);

/* Whether a crash interrupted a change. Reading then finishes it, and so writes. */
bool encrypted_is_interrupted(const struct encrypted_file *file);

/* Whether the program has ever synced it. */
bool encrypted_is_synced(const struct encrypted_file *file);

int encrypted_read(struct encrypted_file *file, uint32_t page, void *bytes);

/* Comes before any change. */
int encrypted_replay(struct encrypted_file *file, replay_function *replay, void *context);

/* Whether pages up to this size leave the log alone. Until a commit, the file must not grow more. */
bool encrypted_has_room(const struct encrypted_file *file, uint64_t size);

bool encrypted_log_is_full(const struct encrypted_file *file);

int encrypted_log(struct encrypted_file *file, uint64_t at, const void *bytes, size_t length);

/* The change includes all that was logged. If it fails, the file and its log are as before. */
int encrypted_commit(struct encrypted_file *file, const struct change *change);

/* Drops the journal, after which every byte of the file is authenticated, unless it has a log. */
int encrypted_tidy(struct encrypted_file *file);

/* While it is renamed a file has two names, so that a crash leaves it readable. */
int encrypted_rename(struct encrypted_file *file, const char *name, const char *other_name);

#endif
