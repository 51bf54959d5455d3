#include "gramine_file.h"

#include "../refuse.h"
#include "gramine_mappings.h"
#include "host.h"

/* Gramine's first node holds this many of the file's bytes, and each later one a page. */
enum { IN_FIRST_NODE = 3072 };

/* A second attempt would overwrite the recovery file, which alone can undo the first. */
static int give_up(struct descriptor *descriptor) {
  descriptor->failed = true;
  return failure(E_NOT_STORED);
}

int gramine_sync(struct descriptor *descriptor, int fd) {
  return descriptor->failed || host_sync(fd) ? give_up(descriptor) : 0;
}

/*
 * A sync would also wait for the disk. But Gramine stores a file before it shortens it, and notes
 * the new size only in memory. So cutting off the last byte and putting it back leaves the host with
 * the whole file, unless that byte has a node or a mapped page to itself.
 */
static int store(struct descriptor *descriptor, int fd, const char *last_written, uint64_t end_of_write) {
  struct stat status;
  if (host_stat(fd, &status)) return -1;
  uint64_t last = (uint64_t)status.st_size - 1;
  char byte = last_written == NULL ? 0 : *last_written;
  bool known = last_written != NULL && (descriptor->flags & O_APPEND || end_of_write == last + 1);
  if (last % PAGE == IN_FIRST_NODE || last % PAGE == 0 || (!known && host_read(fd, &byte, 1, last))) {
    return gramine_sync(descriptor, fd);
  }
  if (host_resize(fd, last)) return give_up(descriptor);
  /* To go on would lose the byte when the file is closed. */
  if (host_write(fd, &byte, 1, last)) refuse("The host changed an encrypted file while it was written. Restore it.");
  return 0;
}

ssize_t gramine_write(struct descriptor *descriptor, long call, int fd, const void *data, size_t count, off_t at) {
  if (descriptor->failed) return failure(E_NOT_STORED);
  /* After a write, Gramine fills all the file's mappings anew. */
  if (gramine_collect_mapped(fd, 0, INT64_MAX)) return -1;
  long written = syscall(call, fd, data, count, at);
  if (written <= 0) return written < 0 && errno == EACCES ? give_up(descriptor) : written;
  if (descriptor->flags & O_DSYNC) return gramine_sync(descriptor, fd) ? -1 : written;
  long end = call == SYS_pwrite64 ? at + written : syscall(SYS_lseek, fd, 0L, SEEK_CUR);
  const char *last = call == SYS_writev ? NULL : (const char *)data + written - 1;
  return store(descriptor, fd, last, (uint64_t)end) ? -1 : written;
}

/* Between the two steps the host's file is shorter than its header says. */
int gramine_resize(struct descriptor *descriptor, int fd, uint64_t size) {
  if (descriptor->failed || host_resize(fd, size)) return give_up(descriptor);
  return gramine_sync(descriptor, fd);
}

int gramine_open(const char *path, int flags, mode_t mode) {
  struct stat status;
  bool empties = (flags & O_TRUNC) && syscall(SYS_newfstatat, AT_FDCWD, path, &status, 0) == 0 && status.st_size > 0;
  int fd = host_open(AT_FDCWD, path, flags, mode);
  if (fd < 0 || !empties || host_sync(fd) == 0) return fd;
  host_close(fd);
  return failure(E_NOT_STORED);
}
