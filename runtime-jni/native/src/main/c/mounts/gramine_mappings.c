#include "gramine_mappings.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "../refuse.h"
#include "gramine_file.h"
#include "host.h"

struct copy {
  struct copy *next;
  char *address;
  uint64_t start, length;
  int fd; /* the program may close its own */
  ino_t inode;
};

static struct copy *_Atomic copies;

bool gramine_has_mappings(void) { return copies != NULL; }

int gramine_note_mapping(int fd, char *address, uint64_t start, size_t length) {
  struct stat status;
  int own = host_stat(fd, &status) ? -1 : (int)syscall(SYS_dup, fd);
  if (own < 0) return -1;
  struct copy *copy = zeroed(sizeof *copy);
  *copy = (struct copy){copies, address, start, length, own, status.st_ino};
  copies = copy;
  return 0;
}

int gramine_collect_mapped(int fd, uint64_t start, uint64_t length) {
  struct stat status;
  if (copies == NULL) return 0;
  if (host_stat(fd, &status)) return -1;
  for (const struct copy *copy = copies; copy != NULL; copy = copy->next) {
    uint64_t from = start > copy->start ? start - start % PAGE : copy->start;
    uint64_t to = start + length < copy->start + copy->length ? start + length : copy->start + copy->length;
    if (copy->inode != status.st_ino || from >= to) continue;
    if (syscall(SYS_msync, copy->address + (from - copy->start), to - from, MS_SYNC)) return -1;
  }
  return 0;
}

/* Gramine syncs a descriptor's mappings with it. */
int gramine_store_mapped(const char *address, size_t length) {
  int failed = 0;
  for (const struct copy *copy = copies; copy != NULL; copy = copy->next) {
    uintptr_t first = (uintptr_t)copy->address;
    if (first < (uintptr_t)address + length && (uintptr_t)address < first + copy->length) failed |= gramine_sync(copy->fd);
  }
  return failed ? failure(E_NOT_STORED) : 0;
}

void gramine_forget_mapping(const char *address, size_t length) {
  for (struct copy *before = NULL, *copy = copies; copy != NULL; before = copy, copy = copy->next) {
    if (copy->address != address || copy->length > length) continue;
    if (before == NULL) copies = copy->next;
    if (before != NULL) before->next = copy->next;
    gramine_sync(copy->fd);
    host_close(copy->fd);
    return free(copy);
  }
}
