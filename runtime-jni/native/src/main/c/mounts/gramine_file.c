#include "gramine_file.h"

#include <sys/mman.h>

#include "../refuse.h"
#include "gramine_mappings.h"
#include "host.h"

/* Gramine's first node holds this many of the file's bytes, and each later one a page. */
enum { IN_FIRST_NODE = 3072 };

#define BEYOND_ANY_END (1L << 50)

/* The files that Gramine has failed to store. Another attempt would overwrite their recovery files. */
static struct lost {
  struct lost *next;
  ino_t inode;
} *lost_files;

static struct lost **find_lost(ino_t inode) {
  struct lost **link = &lost_files;
  while (*link != NULL && (*link)->inode != inode) link = &(*link)->next;
  return link;
}

static bool is_lost(int fd) {
  struct stat status;
  return lost_files != NULL && host_stat(fd, &status) == 0 && *find_lost(status.st_ino) != NULL;
}

bool gramine_has_lost(const char *path) {
  struct stat status;
  return lost_files != NULL && syscall(SYS_newfstatat, AT_FDCWD, path, &status, 0) == 0 &&
         *find_lost(status.st_ino) != NULL;
}

/*
 * A lost file is half changed on the host, and Gramine undoes that from its recovery file at the next
 * start. But it deletes that when it closes the file, even at exit. A mapping keeps it open to the
 * last, and cannot be made once the file is lost.
 */
void *gramine_hold(const char *path) {
  int reader = host_open(AT_FDCWD, path, O_RDONLY, 0);
  long address = syscall(SYS_mmap, NULL, (size_t)PAGE, PROT_NONE, MAP_PRIVATE, reader, BEYOND_ANY_END);
  host_close(reader);
  return address == -1 ? NULL : (void *)address;
}

void gramine_let_go(int fd, void *hold) {
  if (!is_lost(fd)) syscall(SYS_munmap, hold, (size_t)PAGE);
}

static int give_up(int fd) {
  struct stat status;
  if (is_lost(fd) || host_stat(fd, &status)) return failure(E_NOT_STORED);
  struct lost *lost = zeroed(sizeof *lost);
  *lost = (struct lost){lost_files, status.st_ino};
  lost_files = lost;
  return failure(E_NOT_STORED);
}

int gramine_sync(int fd) { return is_lost(fd) || host_sync(fd) ? give_up(fd) : 0; }

/*
 * A sync would also wait for the disk. But Gramine stores a file before it shortens it, and notes
 * the new size only in memory. So cutting off the last byte and putting it back leaves the host with
 * the whole file, unless that byte has a node or a mapped page to itself.
 */
static int store(int fd, int flags, const char *last_written, uint64_t end_of_write) {
  struct stat status;
  if (host_stat(fd, &status)) return -1;
  uint64_t last = (uint64_t)status.st_size - 1;
  char byte = last_written == NULL ? 0 : *last_written;
  bool known = last_written != NULL && (flags & O_APPEND || end_of_write == last + 1);
  if (last % PAGE == IN_FIRST_NODE || last % PAGE == 0 || (!known && host_read(fd, &byte, 1, last))) {
    return gramine_sync(fd);
  }
  if (host_resize(fd, last)) return give_up(fd);
  /* To go on would lose the byte when the file is closed. */
  if (host_write(fd, &byte, 1, last)) refuse("The host changed an encrypted file while it was written. Restore it."
                                             " [GEN672]");
  return 0;
}

ssize_t gramine_write(long call, int fd, int flags, const void *data, size_t count, off_t at) {
  if (is_lost(fd)) return failure(E_NOT_STORED);
  /* After a write, Gramine fills all the file's mappings anew. */
  if (gramine_collect_mapped(fd, 0, INT64_MAX)) return -1;
  long written = syscall(call, fd, data, count, at);
  if (written <= 0) return written < 0 && errno == EACCES ? give_up(fd) : written;
  if (flags & O_DSYNC) return gramine_sync(fd) ? -1 : written;
  long end = call == SYS_pwrite64 ? at + written : syscall(SYS_lseek, fd, 0L, SEEK_CUR);
  const char *last = call == SYS_writev ? NULL : (const char *)data + written - 1;
  return store(fd, flags, last, (uint64_t)end) ? -1 : written;
}

/* Between the two steps the host's file is shorter than its header says. */
int gramine_resize(int fd, uint64_t size) {
  if (is_lost(fd) || host_resize(fd, size)) return give_up(fd);
  return gramine_sync(fd);
}

int gramine_open(const char *path, int flags, mode_t mode) {
  if (gramine_has_lost(path)) return failure(E_NOT_STORED);
  struct stat status;
  bool empties = (flags & O_TRUNC) && syscall(SYS_newfstatat, AT_FDCWD, path, &status, 0) == 0 && status.st_size > 0;
  int fd = host_open(AT_FDCWD, path, flags, mode);
  if (fd >= 0 && is_lost(fd) && host_stat(fd, &status) == 0) {
    /* Gramine numbers files by their names, and this is a new file of a lost one's name. */
    struct lost **link = find_lost(status.st_ino), *lost = *link;
    *link = lost->next;
    free(lost);
  }
  if (fd < 0 || !empties || gramine_sync(fd) == 0) return fd;
  host_close(fd);
  return -1;
}
