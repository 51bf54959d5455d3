/*
 * The plain contents of a trusted or encrypted file, in a sparse file that exists only in this
 * process's memory. The program's descriptors lead to that, so the kernel does the seeking, mapping
 * and locking. Before they are used, the pages in question are loaded. The caller holds files_lock.
 */
#ifndef GENET_CACHE_H
#define GENET_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "encrypted_file.h"
#include "trusted_file.h"

/* Pages that a mapping shows, and that therefore stay loaded. */
struct pin {
  struct pin *next;
  uint64_t start, length;
  bool writable;
};

struct cache {
  int host, plain;
  struct encrypted_file *encrypted; /* one of these two is NULL */
  const struct trusted_file *trusted;
  uint64_t size;
  uint32_t kept_pages; /* those from here on exist only in memory */
  uint8_t *states;     /* of each kept page */
  uint32_t *listed;    /* the kept pages that are not absent */
  uint32_t state_room, listed_count, listed_room;
  uint32_t loads; /* since pages were last freed */
  bool changed, synced;
  bool unlogged; /* some changes exist only in memory */
  struct pin *pins;
};

/* The caller has filled in the host's descriptor and the file. This replays its log. */
int cache_open(struct cache *cache);

void cache_close(struct cache *cache);

int cache_load(struct cache *cache, uint64_t start, uint64_t length);

/* Returns when the host's file has the bytes, at most LONGEST_LOGGED_WRITE. Fails as a whole. */
int cache_write_through(struct cache *cache, uint64_t start, const void *bytes, size_t length);

/* These come before and after a write that may stay in memory. */
int cache_will_write(struct cache *cache, uint64_t start, uint64_t length);
void cache_wrote(struct cache *cache, uint64_t start, uint64_t length);

/* Stores the new size, and all changes, at once. */
int cache_resize(struct cache *cache, uint64_t size);

/* Counts what could have been written through mappings as changed. */
void cache_note_mappings(struct cache *cache);

/* Stores the changes, and frees all pages that are not pinned. On a full disk the log will do. */
int cache_save(struct cache *cache, bool durable);

/* Saves if many pages are in memory. */
int cache_trim(struct cache *cache);

/* Frees the unchanged pages if there are many, so that reading never needs to write. */
void cache_trim_unchanged(struct cache *cache);

#endif
