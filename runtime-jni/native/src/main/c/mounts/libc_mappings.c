/* libc's functions for mapped files. No write to a mapping is seen, so all of it counts as changed. */
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "../refuse.h"
#include "descriptor.h"
#include "gramine_mappings.h"
#include "host.h"
#include "interpose.h"

struct mapping {
  struct mapping *next;
  char *address;
  struct open_file *file;
  bool durable;
  struct pin pin;
};

static struct mapping *_Atomic mappings;

static void remember(char *address, const struct descriptor *descriptor, struct pin pin) {
  struct mapping *mapping = zeroed(sizeof *mapping);
  struct open_file *file = descriptor->file;
  *mapping = (struct mapping){mappings, address, file, descriptor_is_durable(descriptor), pin};
  mapping->pin.next = file->cache.pins;
  file->cache.pins = &mapping->pin;
  file->users++;
  mappings = mapping;
}

static void *on_mmap(void *wish, size_t length, int protection, int flags, int fd, off_t at) {
  struct descriptor *descriptor = flags & MAP_ANONYMOUS ? NULL : descriptor_enter(fd);
  if (descriptor == NULL) return (void *)syscall(SYS_mmap, wish, length, protection, flags, fd, at);
  if (descriptor->label != NULL) descriptor->label->mapped = true;
  struct open_file *file = descriptor->file;
  if (file != NULL && ((uint64_t)at > LARGEST_FILE || length > LARGEST_FILE)) {
    return (void *)descriptor_leave(failure(EFBIG));
  }
  if (file != NULL && cache_load(&file->cache, (uint64_t)at, length)) return (void *)descriptor_leave(-1);
  long address = syscall(SYS_mmap, wish, length, protection, flags, fd, at);
  if (address == -1) return (void *)descriptor_leave(-1);
  bool writable = (flags & MAP_SHARED) && (protection & PROT_WRITE);
  bool must_be_saved = writable && descriptor_is_durable(descriptor);
  if (must_be_saved) save_at_any_end();
  if (file != NULL) {
    remember((char *)address, descriptor, (struct pin){NULL, (uint64_t)at, length, writable});
  } else if (must_be_saved && gramine_note_mapping(fd, (char *)address, (uint64_t)at, length)) {
    syscall(SYS_munmap, address, length);
    address = -1;
  }
  return (void *)descriptor_leave(address);
}
INTERPOSE(on_mmap, mmap);
INTERPOSE(on_mmap, mmap64);

static void forget(struct mapping *mapping) {
  struct cache *cache = &mapping->file->cache;
  if (mapping->pin.writable) cache_note_mappings(cache);
  struct pin **link = &cache->pins;
  while (*link != &mapping->pin) link = &(*link)->next;
  *link = mapping->pin.next;
  if (mapping->file->exclusive || !cache->changed) cache_save(cache, false);
  file_release(mapping->file);
  free(mapping);
}

static int on_munmap(void *address, size_t length) {
  if (mappings == NULL && !gramine_has_mappings()) return (int)syscall(SYS_munmap, address, length);
  pthread_mutex_lock(&files_lock);
  gramine_forget_mapping(address, length);
  struct mapping *before = NULL, *mapping = mappings;
  while (mapping != NULL && (mapping->address != address || mapping->pin.length > length)) {
    before = mapping;
    mapping = mapping->next;
  }
  if (mapping != NULL) {
    if (before == NULL) mappings = mapping->next;
    if (before != NULL) before->next = mapping->next;
    forget(mapping);
  }
  return (int)descriptor_leave(syscall(SYS_munmap, address, length));
}
INTERPOSE(on_munmap, munmap);

static int on_msync(void *address, size_t length, int flags) {
  pthread_mutex_lock(&files_lock);
  for (struct mapping *mapping = mappings; mapping != NULL; mapping = mapping->next) {
    uint64_t offset = (uintptr_t)address - (uintptr_t)mapping->address;
    struct cache *cache = &mapping->file->cache;
    uint64_t start = mapping->pin.start + offset;
    if (offset >= mapping->pin.length || !mapping->pin.writable || start >= cache->size) continue;
    if (length > mapping->pin.length - offset) length = mapping->pin.length - offset;
    cache_wrote(cache, start, length < cache->size - start ? length : cache->size - start);
    return (int)descriptor_leave(cache_save(cache, mapping->durable));
  }
  if (descriptor_leave(gramine_store_mapped(address, length))) return -1;
  return (int)syscall(SYS_msync, address, length, flags);
}
INTERPOSE(on_msync, msync);
