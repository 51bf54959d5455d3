/* libc's functions that read and write through a descriptor. */
#include <sys/uio.h>

#include "descriptor.h"
#include "host.h"
#include "interpose.h"

enum { AT_POSITION = -1 };

static uint64_t length_of(const struct iovec *pieces, int count) {
  uint64_t length = 0;
  for (int i = 0; i < count; i++) length += pieces[i].iov_len;
  return length;
}

static uint64_t start_of(int fd, off_t at) { return (uint64_t)(at == AT_POSITION ? lseek(fd, 0, SEEK_CUR) : at); }

/* `call` takes the descriptor, `data`, `count`, and perhaps `at`. */
static ssize_t checked_read(long call, int fd, const void *data, size_t count, off_t at) {
  struct descriptor *descriptor = descriptor_enter_file(fd);
  if (descriptor == NULL) return syscall(call, fd, data, count, at);
  struct cache *cache = &descriptor->file->cache;
  uint64_t length = call == SYS_readv ? length_of(data, (int)count) : count;
  if (cache_trim(cache) || cache_load(cache, start_of(fd, at), length)) return descriptor_leave(-1);
  return descriptor_leave(syscall(call, fd, data, count, at));
}

static ssize_t checked_write(long call, int fd, const void *data, size_t count, off_t at) {
  struct descriptor *descriptor = descriptor_enter_file(fd);
  if (descriptor == NULL) return syscall(call, fd, data, count, at);
  struct cache *cache = &descriptor->file->cache;
  uint64_t start = descriptor->flags & O_APPEND ? cache->size : start_of(fd, at);
  uint64_t length = call == SYS_writev ? length_of(data, (int)count) : count;
  long written = cache_will_write(cache, start, length) ? -1 : syscall(call, fd, data, count, at);
  if (written <= 0) return descriptor_leave(written);
  cache_wrote(cache, start, (uint64_t)written);
  bool at_once = (descriptor->flags & O_DSYNC) && descriptor_is_durable(descriptor);
  return descriptor_leave((at_once ? cache_save(cache, true) : cache_trim(cache)) ? -1 : written);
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

static bool has_file(int fd) { return descriptor_enter_file(fd) != NULL && descriptor_leave(true); }

static ssize_t on_sendfile(int target, int source, off_t *at, size_t length) {
  if (!has_file(target) && !has_file(source)) return syscall(SYS_sendfile, target, source, at, length);
  char bytes[4 * PAGE];
  size_t done = 0;
  while (done < length) {
    size_t wanted = length - done < sizeof bytes ? length - done : sizeof bytes;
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
INTERPOSE(on_sendfile, sendfile);
INTERPOSE(on_sendfile, sendfile64);

static int on_ftruncate(int fd, off_t size) {
  struct descriptor *descriptor = descriptor_enter_file(fd);
  if (descriptor == NULL) return host_resize(fd, (uint64_t)size);
  if ((descriptor->flags & O_ACCMODE) == O_RDONLY || size < 0) return (int)descriptor_leave(failure(EINVAL));
  struct cache *cache = &descriptor->file->cache;
  return (int)descriptor_leave(cache_resize(cache, (uint64_t)size) ? -1 : cache_trim(cache));
}
INTERPOSE(on_ftruncate, ftruncate);
INTERPOSE(on_ftruncate, ftruncate64);

static int checked_sync(long call, int fd) {
  struct descriptor *descriptor = descriptor_enter_file(fd);
  if (descriptor == NULL) return (int)syscall(call, fd);
  struct open_file *file = descriptor->file;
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

/* A copy would read pages that are not loaded. */
static int on_dup(int fd) { return has_file(fd) ? failure(E_NOT_HERE) : (int)syscall(SYS_dup, fd); }
INTERPOSE(on_dup, dup);
