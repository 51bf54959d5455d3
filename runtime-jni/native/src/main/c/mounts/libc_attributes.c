/* libc's functions for sizes, modes and times. */
#include <sys/time.h>

#include "../kept/kept.h"
#include "descriptor.h"
#include "host.h"
#include "interpose.h"
#include "listing.h"

static int on_fstat(int fd, struct stat *status) {
  struct descriptor *descriptor = descriptor_enter_stored(fd);
  if (descriptor == NULL) return host_stat(fd, status);
  if (descriptor->file == NULL) return (int)descriptor_leave(host_stat(fd, status));
  int result = host_stat(descriptor->file->cache.host, status);
  status->st_size = (off_t)descriptor->file->cache.size;
  return (int)descriptor_leave(result);
}
INTERPOSE(on_fstat, fstat);
INTERPOSE(on_fstat, fstat64);

static int on_fstatat(int folder, const char *path, struct stat *status, int flags) {
  if (find_kept(&path)) return (int)syscall(SYS_newfstatat, AT_FDCWD, path, status, 0);
  if (*path == '\0' && (flags & AT_EMPTY_PATH)) return on_fstat(folder, status);
  struct place place;
  int lost = locate(folder, path, !(flags & AT_SYMLINK_NOFOLLOW), &place) ? errno : 0;
  if (!lost && has_listing(&place)) return listing_stat(&place, status);
  if (syscall(SYS_newfstatat, folder, path, status, flags)) return -1;
  if (!S_ISREG(status->st_mode) || policy.backend != PROCESS) return 0;
  if (lost) return failure(lost);
  if (!is_ours(&place)) return 0;
  pthread_mutex_lock(&files_lock);
  file_correct_size(&place, status);
  return (int)descriptor_leave(0);
}
INTERPOSE(on_fstatat, fstatat);
INTERPOSE(on_fstatat, fstatat64);

static int on_stat(const char *path, struct stat *status) { return on_fstatat(AT_FDCWD, path, status, 0); }
INTERPOSE(on_stat, stat);
INTERPOSE(on_stat, stat64);

static int on_lstat(const char *path, struct stat *status) {
  return on_fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}
INTERPOSE(on_lstat, lstat);
INTERPOSE(on_lstat, lstat64);

/* A JDK that was built for glibc before 2.33 calls these, with a version of the structure. */
#define VERSIONED(name, parameters, call)                                  \
  static int on_##name parameters { return (void)version, call; } \
  INTERPOSE(on_##name, __##name);                                          \
  INTERPOSE(on_##name, __##name##64)

VERSIONED(fxstat, (int version, int fd, struct stat *status), on_fstat(fd, status));
VERSIONED(xstat, (int version, const char *path, struct stat *status), on_stat(path, status));
VERSIONED(lxstat, (int version, const char *path, struct stat *status), on_lstat(path, status));
VERSIONED(fxstatat, (int version, int folder, const char *path, struct stat *status, int flags),
          on_fstatat(folder, path, status, flags));

static int on_statx(int folder, const char *path, int flags, unsigned mask, struct statx *extended) {
  if (find_kept(&path)) flags &= ~AT_SYMLINK_NOFOLLOW;
  struct stat status;
  if (on_fstatat(folder, path, &status, flags & (AT_EMPTY_PATH | AT_SYMLINK_NOFOLLOW))) return -1;
  struct descriptor *descriptor = *path == '\0' ? descriptor_enter_file(folder) : NULL;
  long result = syscall(SYS_statx, descriptor == NULL ? folder : descriptor->file->cache.host, path,
                        flags, mask, extended);
  if (descriptor != NULL) descriptor_leave(0);
  /* Gramine lacks the call, which the JDK expects libc to make up for. The host may lack a listed file. */
  if (result != 0) {
    *extended = (struct statx){
        .stx_mask = STATX_BASIC_STATS, .stx_blksize = (uint32_t)status.st_blksize,
        .stx_nlink = (uint32_t)status.st_nlink, .stx_uid = status.st_uid, .stx_gid = status.st_gid,
        .stx_mtime = {status.st_mtim.tv_sec, (uint32_t)status.st_mtim.tv_nsec}};
  }
  extended->stx_mode = (uint16_t)status.st_mode;
  extended->stx_ino = status.st_ino;
  extended->stx_size = (uint64_t)status.st_size;
  return 0;
}
INTERPOSE(on_statx, statx);

/* Saves first, since a later write to the host's file would set its time again. */
static int change(long call, int fd, long first, long second) {
  struct descriptor *descriptor = descriptor_enter_file(fd);
  if (descriptor == NULL) return (int)syscall(call, fd, first, second, 0);
  struct open_file *file = descriptor->file;
  return (int)descriptor_leave(file_finish(file) ? -1 : syscall(call, file->cache.host, first, second, 0));
}

/* The jail lets only an open file be changed. */
static int change_by_path(long call, const char *path, long first, long second) {
  int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0 && errno == EACCES) fd = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0) return -1;
  int result = change(call, fd, first, second), cause = errno;
  close(fd);
  return result ? failure(cause) : 0;
}

static int on_fchmod(int fd, mode_t mode) { return change(SYS_fchmod, fd, mode, 0); }
INTERPOSE(on_fchmod, fchmod);

static int on_chmod(const char *path, mode_t mode) { return change_by_path(SYS_fchmod, path, mode, 0); }
INTERPOSE(on_chmod, chmod);

static int on_fchown(int fd, uid_t user, gid_t group) { return change(SYS_fchown, fd, user, group); }
INTERPOSE(on_fchown, fchown);

static int on_chown(const char *path, uid_t user, gid_t group) {
  return change_by_path(SYS_fchown, path, user, group);
}
INTERPOSE(on_chown, chown);

static int on_futimens(int fd, const struct timespec *times) { return change(SYS_utimensat, fd, 0, (long)times); }
INTERPOSE(on_futimens, futimens);

static long in_nanos(const struct timeval *times, struct timespec exact[2]) {
  for (int i = 0; times != NULL && i < 2; i++) TIMEVAL_TO_TIMESPEC(&times[i], &exact[i]);
  return times == NULL ? 0 : (long)exact;
}

static int on_futimes(int fd, const struct timeval *times) {
  return change(SYS_utimensat, fd, 0, in_nanos(times, (struct timespec[2]){0}));
}
INTERPOSE(on_futimes, futimes);

static int on_utimes(const char *path, const struct timeval *times) {
  return change_by_path(SYS_utimensat, path, 0, in_nanos(times, (struct timespec[2]){0}));
}
INTERPOSE(on_utimes, utimes);
