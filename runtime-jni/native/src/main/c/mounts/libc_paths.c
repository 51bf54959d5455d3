/* libc's functions that open, rename and remove files. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "../kept/kept.h"
#include "../refuse.h"
#include "descriptor.h"
#include "gramine_file.h"
#include "host.h"
#include "interpose.h"
#include "mover.h"

static int checked_open(int folder, const char *path, int flags, mode_t mode) {
  if (find_kept(&path)) return host_open(AT_FDCWD, path, flags & ~O_NOFOLLOW, mode);
  struct place place;
  if (locate(folder, path, !(flags & O_NOFOLLOW), &place)) return -1;
  return place.mount == NULL ? host_open(folder, path, flags, mode) : descriptor_open(&place, flags, mode);
}

static mode_t mode_in(int flags, va_list rest) {
  return (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
}

static int on_openat(int folder, const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  mode_t mode = mode_in(flags, rest);
  va_end(rest);
  return checked_open(folder, path, flags, mode);
}
INTERPOSE(on_openat, openat);
INTERPOSE(on_openat, openat64);
INTERPOSE(on_openat, __openat_2);
INTERPOSE(on_openat, __openat64_2);

static int on_open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  mode_t mode = mode_in(flags, rest);
  va_end(rest);
  return checked_open(AT_FDCWD, path, flags, mode);
}
INTERPOSE(on_open, open);
INTERPOSE(on_open, open64);
INTERPOSE(on_open, __open_2);
INTERPOSE(on_open, __open64_2);

static int on_creat(const char *path, mode_t mode) {
  return checked_open(AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}
INTERPOSE(on_creat, creat);
INTERPOSE(on_creat, creat64);

/* For what would get at the host's file itself. */
static int require_unprotected(const char *path, bool follow_link) {
  struct place place;
  if (locate(AT_FDCWD, path, follow_link, &place)) return -1;
  return is_ours(&place) ? failure(E_NOT_HERE) : 0;
}

static FILE *on_fopen(const char *path, const char *mode) {
  ORIGINAL(fopen);
  if (find_kept(&path)) return original(path, mode);
  return require_unprotected(path, true) ? NULL : original(path, mode);
}
INTERPOSE(on_fopen, fopen);
INTERPOSE(on_fopen, fopen64);

static int on_link(const char *existing, const char *path) {
  if (require_unprotected(existing, false) || require_unprotected(path, false)) return -1;
  return host_link(existing, path);
}
INTERPOSE(on_link, link);

static int on_renameat(int from_folder, const char *from_path, int to_folder, const char *to_path) {
  struct place from, to;
  if (locate(from_folder, from_path, false, &from) || locate(to_folder, to_path, false, &to)) return -1;
  /* The JDK then copies the file. */
  if (from.mount != to.mount) return failure(EXDEV);
  if (from.mount == NULL) return host_rename(from_folder, from_path, to_folder, to_path);
  pthread_mutex_lock(&files_lock);
  if (gramine_has_lost(from.path)) return (int)descriptor_leave(failure(E_NOT_STORED));
  long result = is_ours(&from) ? file_rename(&from, &to) : host_rename(AT_FDCWD, from.path, AT_FDCWD, to.path);
  if (result == 0 && from.mount->kind == TEMPORARY) label_rename(from.name, to.name);
  return (int)descriptor_leave(result);
}
INTERPOSE(on_renameat, renameat);

static int on_rename(const char *from, const char *to) { return on_renameat(AT_FDCWD, from, AT_FDCWD, to); }
INTERPOSE(on_rename, rename);

static int on_unlinkat(int folder, const char *path, int flags) {
  struct place place;
  if (locate(folder, path, false, &place)) return -1;
  if (place.mount == NULL) return (int)syscall(SYS_unlinkat, folder, path, flags);
  pthread_mutex_lock(&files_lock);
  long result = syscall(SYS_unlinkat, folder, path, flags);
  if (result == 0 && place.mount->kind == TEMPORARY) label_delete(place.name);
  return (int)descriptor_leave(result);
}
INTERPOSE(on_unlinkat, unlinkat);

static int on_unlink(const char *path) { return on_unlinkat(AT_FDCWD, path, 0); }
INTERPOSE(on_unlink, unlink);

static int on_remove(const char *path) {
  return on_unlink(path) == 0 ? 0 : errno == EISDIR ? rmdir(path) : -1;
}
INTERPOSE(on_remove, remove);

/* The loader reads a library by itself, so it gets the plain copy, which stays open and mapped. */
__attribute__((noinline)) static const char *loadable(const char *path) {
  if (find_kept_library(&path)) return path;
  struct place place;
  if (path == NULL || strchr(path, '/') == NULL || locate(AT_FDCWD, path, true, &place) || !is_ours(&place)) {
    return path;
  }
  struct stat status;
  int fd = descriptor_open(&place, O_RDONLY | O_CLOEXEC, 0);
  bool loaded = fd >= 0 && fstat(fd, &status) == 0 &&
                mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0) != MAP_FAILED;
  return loaded ? formatted("/proc/self/fd/%d", fd) : "/the library was changed, or cannot be read";
}

static void *on_dlopen(const char *path, int flags) {
  ORIGINAL(dlopen);
  return original(loadable(path), flags);
}
INTERPOSE(on_dlopen, dlopen);
