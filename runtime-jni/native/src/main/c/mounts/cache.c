#include "cache.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "../refuse.h"
#include "arrays.h"
#include "host.h"

enum { ABSENT, LOADED, CHANGED };
enum { MOST_PAGES = (4 << 20) / PAGE };

/* From here on it is cheaper to seal a write's pages at once than to seal its bytes twice. */
enum { LONG_WRITE = 32 << 10 };

void cache_close(struct cache *cache) {
  encrypted_free(cache->encrypted);
  host_close(cache->plain);
  host_close(cache->host);
  free(cache->states);
  free(cache->listed);
}

/* Returns the first page from this one on that no mapping shows. */
static uint32_t next_unpinned(const struct cache *cache, uint32_t page) {
  for (const struct pin *pin = cache->pins; pin != NULL;) {
    uint32_t end = pages_in(pin->start + pin->length);
    bool shown = page >= pin->start / PAGE && page < end;
    page = shown ? end : page;
    pin = shown ? cache->pins : pin->next;
  }
  return page;
}

static uint32_t next_pinned(const struct cache *cache, uint32_t page) {
  uint32_t first = pages_in(cache->size);
  for (const struct pin *pin = cache->pins; pin != NULL; pin = pin->next) {
    if (pin->start / PAGE > page && pin->start / PAGE < first) first = (uint32_t)(pin->start / PAGE);
  }
  return first;
}

static void set_state(struct cache *cache, uint32_t page, uint8_t state) {
  if (cache->states[page] == ABSENT) {
    cache->listed = with_room(cache->listed, &cache->listed_room, cache->listed_count + 1, sizeof page);
    cache->listed[cache->listed_count++] = page;
  }
  cache->states[page] = state;
}

static uint32_t end_of_kept(const struct cache *cache, uint64_t start, uint64_t length) {
  uint64_t kept = (uint64_t)cache->kept_pages * PAGE;
  if (length == 0 || start >= kept) return 0;
  return length < kept - start ? pages_in(start + length) : cache->kept_pages;
}

int cache_load(struct cache *cache, uint64_t start, uint64_t length) {
  for (uint64_t next = start / PAGE, end = end_of_kept(cache, start, length); next < end; next++) {
    uint32_t page = (uint32_t)next;
    if (cache->states[page] != ABSENT || next_unpinned(cache, page) != page) continue;
    uint8_t bytes[PAGE];
    uint64_t rest = cache->size - next * PAGE;
    /* Only a trusted file's last page is short, and that file cannot grow. */
    if ((cache->trusted != NULL ? trusted_read(cache->trusted, cache->host, page, bytes)
                                : encrypted_read(cache->encrypted, page, bytes)) ||
        host_write(cache->plain, bytes, rest < PAGE ? rest : PAGE, next * PAGE)) {
      return -1;
    }
    set_state(cache, page, LOADED);
    cache->loads++;
  }
  return 0;
}

int cache_will_write(struct cache *cache, uint64_t start, uint64_t length) {
  if (start > LARGEST_FILE || length > LARGEST_FILE - start) return failure(EFBIG);
  return cache_load(cache, start, length);
}

static void note_change(struct cache *cache, uint64_t start, uint64_t length) {
  for (uint64_t page = start / PAGE, end = end_of_kept(cache, start, length); page < end; page++) {
    set_state(cache, (uint32_t)page, CHANGED);
  }
  if (length > 0 && start + length > cache->size) cache->size = start + length;
  cache->changed |= length > 0;
}

void cache_wrote(struct cache *cache, uint64_t start, uint64_t length) {
  note_change(cache, start, length);
  cache->unlogged |= length > 0;
}

static int put(void *context, uint64_t start, const void *bytes, size_t length) {
  struct cache *cache = context;
  if (cache_will_write(cache, start, length) || host_write(cache->plain, bytes, length, start)) return -1;
  note_change(cache, start, length);
  return 0;
}

static void keep_all_pages(struct cache *cache) {
  cache->kept_pages = pages_in(cache->size);
  cache->states = with_room(cache->states, &cache->state_room, cache->kept_pages, 1);
}

int cache_open(struct cache *cache) {
  cache->size = cache->trusted != NULL ? cache->trusted->size : encrypted_size(cache->encrypted);
  keep_all_pages(cache);
  cache->plain = memfd_create("genet-file", MFD_CLOEXEC);
  if (cache->plain < 0 || host_resize(cache->plain, cache->size)) return -1;
  return cache->trusted != NULL ? 0 : encrypted_replay(cache->encrypted, put, cache);
}

void cache_note_mappings(struct cache *cache) {
  for (const struct pin *pin = cache->pins; pin != NULL; pin = pin->next) {
    if (!pin->writable || pin->start >= cache->size) continue;
    uint64_t rest = cache->size - pin->start;
    cache_wrote(cache, pin->start, pin->length < rest ? pin->length : rest);
  }
}

static void free_unpinned(struct cache *cache) {
  while (cache->listed_count > 0) cache->states[cache->listed[--cache->listed_count]] = ABSENT;
  cache->loads = 0;
  for (uint32_t page = 0; (page = next_unpinned(cache, page)) < cache->kept_pages;) {
    uint32_t end = next_pinned(cache, page);
    host_punch(cache->plain, (uint64_t)page * PAGE, (uint64_t)(end - page) * PAGE);
    page = end;
  }
}

static int commit(struct cache *cache, uint64_t size, bool durable) {
  uint32_t kept = pages_in(size) < cache->kept_pages ? pages_in(size) : cache->kept_pages;
  uint32_t *changed = zeroed(cache->listed_count * sizeof *changed);
  struct change change = {cache->plain, size, kept, changed, 0, durable};
  for (size_t i = 0; i < cache->listed_count; i++) {
    uint32_t page = cache->listed[i];
    if (page < kept && cache->states[page] == CHANGED) changed[change.changed_count++] = page;
  }
  int failed = encrypted_commit(cache->encrypted, &change);
  free(changed);
  if (failed) return -1;
  cache->synced |= durable;
  cache->changed = cache->unlogged = false;
  cache->size = size;
  keep_all_pages(cache);
  free_unpinned(cache);
  return 0;
}

static int checkpoint(struct cache *cache) {
  if (cache->changed) return commit(cache, cache->size, false);
  free_unpinned(cache);
  return 0;
}

int cache_save(struct cache *cache, bool durable) {
  bool waits = durable && (cache->changed || !cache->synced);
  if ((waits ? commit(cache, cache->size, true) : checkpoint(cache)) == 0) return 0;
  if (cache->unlogged || (errno != ENOSPC && errno != EDQUOT)) return -1;
  return durable ? host_sync(cache->host) : 0;
}

static bool is_crowded(const struct cache *cache) {
  return cache->listed_count + (pages_in(cache->size) - cache->kept_pages) > MOST_PAGES;
}

int cache_trim(struct cache *cache) { return is_crowded(cache) ? checkpoint(cache) : 0; }

void cache_trim_unchanged(struct cache *cache) {
  if (cache->loads <= MOST_PAGES) return;
  if (!cache->changed) return free_unpinned(cache);
  uint32_t count = cache->listed_count;
  cache->listed_count = cache->loads = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t page = cache->listed[i];
    if (cache->states[page] == CHANGED) {
      cache->listed[cache->listed_count++] = page;
    } else {
      cache->states[page] = ABSENT;
      if (next_unpinned(cache, page) == page) host_punch(cache->plain, (uint64_t)page * PAGE, PAGE);
    }
  }
}

/* Takes back what a failed change has put behind the end. */
static int shrink_back(struct cache *cache, uint64_t size) {
  int cause = errno;
  host_resize(cache->plain, cache->size = size);
  return failure(cause);
}

int cache_write_through(struct cache *cache, uint64_t start, const void *bytes, size_t length) {
  struct encrypted_file *file = cache->encrypted;
  uint64_t size = cache->size, end = start + length;
  bool due = encrypted_log_is_full(file) || is_crowded(cache) || !encrypted_has_room(file, end);
  if ((due && checkpoint(cache)) || cache_will_write(cache, start, length)) return -1;
  bool long_append = start >= size && length >= LONG_WRITE && !encrypted_is_synced(file);
  if (long_append || !encrypted_has_room(file, end)) {
    return put(cache, start, bytes, length) || checkpoint(cache) ? shrink_back(cache, size) : 0;
  }
  return encrypted_log(file, start, bytes, length) ? -1 : put(cache, start, bytes, length);
}

int cache_resize(struct cache *cache, uint64_t size) {
  if (size == cache->size) return 0;
  if (size > cache->size) {
    if (size > LARGEST_FILE) return failure(EFBIG);
    if ((!encrypted_has_room(cache->encrypted, size) && checkpoint(cache)) || host_resize(cache->plain, size)) return -1;
    return commit(cache, size, false) ? shrink_back(cache, cache->size) : 0;
  }
  /* The rest of a page that is cut must read as zeros if the file grows again. */
  uint64_t cut = size % PAGE;
  if (cache_load(cache, size - cut, cut)) return -1;
  note_change(cache, size - cut, cut);
  return commit(cache, size, false) ? -1 : host_resize(cache->plain, size);
}
