/* libc's functions that read and write through a descriptor. */
#include <stdlib.h>
#include <sys/uio.h>

#include "descriptor.h"
#include "gramine_file.h"
#include "gramine_mappings.h"
#include "host.h"
#include "interpose.h"
#include "listing.h"

enum { AT_POSITION = -1, COPIED_AT_ONCE = 256 << 10 };

static uint64_t length_of(const struct iovec *pieces, int count) {
  uint64_t length = 0;
  for (int i = 0; i < count; i++) length += pieces[i].iov_len;
  return length;
}

static uint64_t start_of(int fd, off_t at) {
  return (uint64_t)(at == AT_POSITION ? syscall(SYS_lseek, fd, 0L, SEEK_CUR) : at);
}

/* `call` takes the descriptor, `data`, `count`, and perhaps `at`. */
static ssize_t checked_read(long call, int fd, const void *data, size_t count, off_t at) {
  struct descriptor *descriptor = descriptor_enter_stored(fd);
  if (descriptor == NULL) return syscall(call, fd, data, count, at);
  uint64_t length = call == SYS_readv ? length_of(data, (int)count) : count;
  if (descriptor->file != NULL) cache_trim_unchanged(&descriptor->file->cache);
  if (descriptor->file != NULL ? cache_load(&descriptor->file->cache, start_of(fd, at), length)
                               : gramine_has_mappings() && gramine_collect_mapped(fd, start_of(fd, at), length)) {
    return descriptor_leave(-1);
  }
  return descriptor_leave(syscall(call, fd, data, count, at));
}

/* Returns how many bytes the host's file has got, or -1 if none. */
static ssize_t write_through(struct cache *cache, uint64_t start, const struct iovec *pieces, int count) {
  uint64_t done = 0;
  for (const struct iovec *piece = pieces; piece < pieces + count; piece++) {
    for (size_t from = 0, length; from < piece->iov_len; from += length, done += length) {
      length = piece->iov_len - from < LONGEST_LOGGED_WRITE ? piece->iov_len - from : LONGEST_LOGGED_WRITE;
      if (cache_write_through(cache, start + done, (const char *)piece->iov_base + from, length)) {
        return done > 0 ? (ssize_t)done : -1;
      }
    }
  }
  return (ssize_t)done;
}

static ssize_t write_file(struct descriptor *descriptor, long call, int fd, const void *data, size_t count,
                          off_t at) {
  if ((descriptor->flags & O_ACCMODE) == O_RDONLY) return failure(EBADF);
  struct cache *cache = &descriptor->file->cache;
  uint64_t start = descriptor->flags & O_APPEND ? cache->size : start_of(fd, at);
  if (!descriptor_is_durable(descriptor)) {
    uint64_t length = call == SYS_writev ? length_of(data, (int)count) : count;
    long written = cache_will_write(cache, start, length) ? -1 : syscall(call, fd, data, count, at);
    if (written <= 0) return written;
    cache_wrote(cache, start, (uint64_t)written);
    return cache_trim(cache) ? -1 : written;
  }
  ssize_t written = call == SYS_writev ? write_through(cache, start, data, (int)count)
                                       : write_through(cache, start, &(struct iovec){(void *)data, count}, 1);
  if (written <= 0) return written;
  if (at == AT_POSITION) syscall(SYS_lseek, fd, start + (uint64_t)written, SEEK_SET);
  return (descriptor->flags & O_DSYNC) && cache_save(cache, true) ? -1 : written;
}

static ssize_t checked_write(long call, int fd, const void *data, size_t count, off_t at) {
  struct descriptor *descriptor = descriptor_enter_stored(fd);
  if (descriptor == NULL) return syscall(call, fd, data, count, at);
  return descriptor_leave(descriptor->file != NULL ? write_file(descriptor, call, fd, data, count, at)
                                                   : gramine_write(call, fd, descriptor->flags, data, count, at));
}

static ssize_t on_read(int fd, void *bytes, size_t length) {
  return checked_read(SYS_read, fd, bytes, length, AT_POSITION);
}
INTERPOSE(on_read, read);

static ssize_t on_pread(int fd, void *bytes, size_t length, off_t at) {
  return checked_read(SYS_pread64, fd, bytes, length, at);
}
INTERPOSE(on_pread, pread);
INTERPOSE(on_pread, pread64);

static ssize_t on_fortified_read(int fd, void *bytes, size_t length, size_t room) {
  return length > room ? failure(EFAULT) : on_read(fd, bytes, length);
}
INTERPOSE(on_fortified_read, __read_chk);

static ssize_t on_fortified_pread(int fd, void *bytes, size_t length, off_t at, size_t room) {
  return length > room ? failure(EFAULT) : on_pread(fd, bytes, length, at);
}
INTERPOSE(on_fortified_pread, __pread_chk);
INTERPOSE(on_fortified_pread, __pread64_chk);

static ssize_t on_readv(int fd, const struct iovec *pieces, int count) {
  return checked_read(SYS_readv, fd, pieces, (size_t)count, AT_POSITION);
}
INTERPOSE(on_readv, readv);

static ssize_t on_write(int fd, const void *bytes, size_t length) {
  return checked_write(SYS_write, fd, bytes, length, AT_POSITION);
}
INTERPOSE(on_write, write);

static ssize_t on_pwrite(int fd, const void *bytes, size_t length, off_t at) {
  return checked_write(SYS_pwrite64, fd, bytes, length, at);
}
INTERPOSE(on_pwrite, pwrite);
INTERPOSE(on_pwrite, pwrite64);

static ssize_t on_writev(int fd, const struct iovec *pieces, int count) {
  return checked_write(SYS_writev, fd, pieces, (size_t)count, AT_POSITION);
}
INTERPOSE(on_writev, writev);

static off_t on_lseek(int fd, off_t offset, int whence) {
  if (whence != SEEK_END || descriptor_enter_stored(fd) == NULL) return syscall(SYS_lseek, fd, offset, whence);
  return descriptor_leave(syscall(SYS_lseek, fd, offset, whence));
}
INTERPOSE(on_lseek, lseek);
INTERPOSE(on_lseek, lseek64);

static bool is_stored(int fd) { return descriptor_enter_stored(fd) != NULL && descriptor_leave(true); }

static bool has_file(int fd) { return descriptor_enter_file(fd) != NULL && descriptor_leave(true); }

static ssize_t copy_through(char *bytes, int target, int source, off_t *at, size_t length) {
  size_t done = 0;
  while (done < length) {
    size_t wanted = length - done < COPIED_AT_ONCE ? length - done : COPIED_AT_ONCE;
    ssize_t count = at == NULL ? on_read(source, bytes, wanted) : on_pread(source, bytes, wanted, *at);
    if (count == 0) break;
    for (ssize_t sent = 0, more; sent < count; sent += more) {
      if ((more = on_write(target, bytes + sent, (size_t)(count - sent))) < 0) return -1;
    }
    if (count < 0) return -1;
    if (at != NULL) *at += count;
    done += (size_t)count;
  }
  return (ssize_t)done;
}

static ssize_t on_sendfile(int target, int source, off_t *at, size_t length) {
  if (!is_stored(target) && !is_stored(source)) return syscall(SYS_sendfile, target, source, at, length);
  char *bytes = malloc(COPIED_AT_ONCE);
  ssize_t done = bytes == NULL ? -1 : copy_through(bytes, target, source, at, length);
  free(bytes);
  return done;
}
INTERPOSE(on_sendfile, sendfile);
INTERPOSE(on_sendfile, sendfile64);

static int on_ftruncate(int fd, off_t size) {
  struct descriptor *descriptor = descriptor_enter_stored(fd);
  if (descriptor == NULL) return host_resize(fd, (uint64_t)size);
  if ((descriptor->flags & O_ACCMODE) == O_RDONLY || size < 0) return (int)descriptor_leave(failure(EINVAL));
  return (int)descriptor_leave(descriptor->file != NULL ? cache_resize(&descriptor->file->cache, (uint64_t)size)
                                                        : gramine_resize(fd, (uint64_t)size));
}
INTERPOSE(on_ftruncate, ftruncate);
INTERPOSE(on_ftruncate, ftruncate64);

static int checked_sync(long call, int fd) {
  struct descriptor *descriptor = descriptor_enter_stored(fd);
  if (descriptor == NULL) return (int)syscall(call, fd);
  struct open_file *file = descriptor->file;
  if (file == NULL) return (int)descriptor_leave(gramine_sync(fd));
  if (!descriptor_is_durable(descriptor)) return (int)descriptor_leave(0);
  if (!file->exclusive) return (int)descriptor_leave(host_sync(file->cache.host));
  cache_note_mappings(&file->cache);
  return (int)descriptor_leave(cache_save(&file->cache, true));
}

static int on_fsync(int fd) { return checked_sync(SYS_fsync, fd); }
INTERPOSE(on_fsync, fsync);

static int on_fdatasync(int fd) { return checked_sync(SYS_fdatasync, fd); }
INTERPOSE(on_fdatasync, fdatasync);

static int on_close(int fd) { return descriptor_close(fd); }
INTERPOSE(on_close, close);

static int on_dup(int fd) {
  /* A copy would read pages that are not loaded. */
  if (has_file(fd)) return failure(E_NOT_HERE);
  int copy = (int)syscall(SYS_dup, fd);
  set_listed_folder(copy, listed_folder(fd));
  return copy;
}
INTERPOSE(on_dup, dup);
