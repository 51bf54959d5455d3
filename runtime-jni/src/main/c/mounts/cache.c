#include "cache.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "../refuse.h"
#include "host.h"

enum { ABSENT, LOADED, CHANGED };
enum { MOST_PAGES = (4 << 20) / PAGE };

int cache_open(struct cache *cache) {
  cache->size = cache->trusted != NULL ? cache->trusted->size : encrypted_size(cache->encrypted);
  cache->kept_pages = pages_in(cache->size);
  cache->states = zeroed(cache->kept_pages);
  cache->plain = memfd_create("genet-file", MFD_CLOEXEC);
  return cache->plain < 0 ? -1 : host_resize(cache->plain, cache->size);
}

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
    if (cache->listed_count == cache->listed_room) {
      uint32_t *more = zeroed((cache->listed_room = 2 * cache->listed_room + 16) * sizeof *more);
      for (size_t i = 0; i < cache->listed_count; i++) more[i] = cache->listed[i];
      free(cache->listed);
      cache->listed = more;
    }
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
  }
  return 0;
}

int cache_will_write(struct cache *cache, uint64_t start, uint64_t length) {
  if (start > LARGEST_FILE || length > LARGEST_FILE - start) return failure(EFBIG);
  return cache_load(cache, start, length);
}

void cache_wrote(struct cache *cache, uint64_t start, uint64_t length) {
  for (uint64_t page = start / PAGE, end = end_of_kept(cache, start, length); page < end; page++) {
    set_state(cache, (uint32_t)page, CHANGED);
  }
  if (length > 0 && start + length > cache->size) cache->size = start + length;
  cache->changed |= length > 0;
}

int cache_resize(struct cache *cache, uint64_t size) {
  /* The rest of a page that is cut must read as zeros if the file grows again. */
  uint64_t cut = size < cache->size ? size % PAGE : 0;
  if (cache_will_write(cache, size - cut, cut) || host_resize(cache->plain, size)) return -1;
  cache_wrote(cache, size - cut, cut);
  cache->changed |= size != cache->size;
  cache->size = size;
  if (pages_in(size) < cache->kept_pages) cache->kept_pages = pages_in(size);
  return 0;
}

void cache_note_mappings(struct cache *cache) {
  for (const struct pin *pin = cache->pins; pin != NULL; pin = pin->next) {
    if (!pin->writable || pin->start >= cache->size) continue;
    uint64_t rest = cache->size - pin->start;
    cache_wrote(cache, pin->start, pin->length < rest ? pin->length : rest);
  }
}

static int commit(struct cache *cache, bool durable) {
  uint32_t *changed = zeroed(cache->listed_count * sizeof *changed);
  struct change change = {cache->plain, cache->size, cache->kept_pages, changed, 0, durable};
  for (size_t i = 0; i < cache->listed_count; i++) {
    uint32_t page = cache->listed[i];
    if (page < cache->kept_pages && cache->states[page] == CHANGED) changed[change.changed_count++] = page;
  }
  int failed = encrypted_commit(cache->encrypted, &change);
  free(changed);
  if (failed) return -1;
  cache->synced |= durable;
  cache->changed = false;
  cache->kept_pages = pages_in(cache->size);
  cache->listed_count = 0;
  free(cache->states);
  cache->states = zeroed(cache->kept_pages);
  return 0;
}

int cache_save(struct cache *cache, bool durable) {
  if ((cache->changed || (durable && !cache->synced)) && commit(cache, durable)) return -1;
  while (cache->listed_count > 0) cache->states[cache->listed[--cache->listed_count]] = ABSENT;
  for (uint32_t page = 0; (page = next_unpinned(cache, page)) < cache->kept_pages;) {
    uint32_t end = next_pinned(cache, page);
    fallocate(cache->plain, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)page * PAGE,
              (off_t)(end - page) * PAGE);
    page = end;
  }
  return 0;
}

int cache_trim(struct cache *cache) {
  size_t pages = cache->listed_count + (pages_in(cache->size) - cache->kept_pages);
  return pages > MOST_PAGES ? cache_save(cache, false) : 0;
}
