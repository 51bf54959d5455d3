/* The host's own files. The launcher's executable takes the names of libc's functions for itself. */
#ifndef GENET_HOST_H
#define GENET_HOST_H

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The unit in which files are checked, encrypted and cached. */
enum { PAGE = 4096 };

enum { MOST_DESCRIPTORS = 1 << 20 };

/* Errors that libc_errors.c explains in Genet's terms. */
enum {
  E_DAMAGED = EBADMSG,
  E_LATER_FORMAT = EMEDIUMTYPE,
  E_IN_USE = EUSERS,
  E_NOT_HERE = ENOANO,
  E_MISSING = ENOMEDIUM,
  E_NOT_STORED = EREMOTEIO,
  E_STILL_OPEN = EISNAM
};

/* As strerror, but with those explanations. */
const char *explained(int error);

static inline uint32_t pages_in(uint64_t bytes) { return (uint32_t)((bytes + PAGE - 1) / PAGE); }

static inline int failure(int error) {
  errno = error;
  return -1;
}

static inline int host_open(int folder, const char *path, int flags, mode_t mode) {
  return (int)syscall(SYS_openat, folder, path, flags, mode);
}

static inline char *host_realpath(const char *path, char real[PATH_MAX]) {
  char *found = canonicalize_file_name(path);
  if (found == NULL || real == NULL) return found;
  int fits = strlen(found) < PATH_MAX;
  if (fits) strcpy(real, found);
  free(found);
  if (!fits) errno = ENAMETOOLONG;
  return fits ? real : NULL;
}

static inline int host_stat(int fd, struct stat *status) { return (int)syscall(SYS_fstat, fd, status); }

static inline int host_resize(int fd, uint64_t size) { return (int)syscall(SYS_ftruncate, fd, size); }

/* Frees that part of a file, where the file system can. It then reads as zeros. */
static inline void host_punch(int fd, uint64_t start, uint64_t length) {
  syscall(SYS_fallocate, fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, start, length);
}

static inline int host_sync(int fd) { return (int)syscall(SYS_fdatasync, fd); }

/* Keeps errno, for the paths of failure. */
static inline void host_close(int fd) {
  int cause = errno;
  syscall(SYS_close, fd);
  errno = cause;
}

/* Moves all the bytes by SYS_pread64 or SYS_pwrite64. A file that ends too soon is damaged. */
static inline int host_move(long call, int fd, const void *bytes, size_t length, uint64_t at) {
  for (size_t done = 0; done < length;) {
    long count = syscall(call, fd, (const char *)bytes + done, length - done, at + done);
    if (count == 0) return failure(E_DAMAGED);
    if (count < 0 && errno != EINTR) return -1;
    if (count > 0) done += (size_t)count;
  }
  return 0;
}

static inline int host_read(int fd, void *bytes, size_t length, uint64_t at) {
  return host_move(SYS_pread64, fd, bytes, length, at);
}

static inline int host_write(int fd, const void *bytes, size_t length, uint64_t at) {
  return host_move(SYS_pwrite64, fd, bytes, length, at);
}

#endif
