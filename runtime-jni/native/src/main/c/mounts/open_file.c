#include "open_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../refuse.h"
#include "host.h"
#include "mover.h"

/* A link or a named pipe in place of a file must neither lead elsewhere nor block. */
#define WARILY (O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)

pthread_mutex_t files_lock = PTHREAD_MUTEX_INITIALIZER;
struct open_file *open_files;

static struct open_file *find(const struct stat *status) {
  struct open_file *file = open_files;
  while (file != NULL && (file->device != status->st_dev || file->inode != status->st_ino)) file = file->next;
  return file;
}

/* Where a file system has no such locks, the file is used without. */
static int lock(int host, short type) {
  struct flock whole = {.l_type = type};
  if (fcntl(host, F_OFD_SETLK, &whole) == 0) return 0;
  return errno == EAGAIN || errno == EACCES ? failure(E_IN_USE) : errno == EBADF ? failure(EACCES) : 0;
}

static int make_exclusive(struct open_file *file) {
  if (!file->exclusive && lock(file->cache.host, F_WRLCK)) return -1;
  file->exclusive = true;
  return 0;
}

/* It appears with its header, because an empty file must count as one that was cut. */
static int create(const struct place *place, mode_t mode) {
  uint64_t unique;
  fill_randomly(&unique, sizeof unique);
  char draft[PATH_MAX + 32];
  snprintf(draft, sizeof draft, "%.*s" RESERVED_PREFIX "%" PRIx64,
           (int)(basename(place->path) - place->path), place->path, unique);
  int host = host_open(AT_FDCWD, draft, O_RDWR | O_CREAT | O_EXCL | WARILY, mode);
  if (host < 0) return -1;
  int failed = encrypted_format(host, place->mount->key, place->name) ||
               syscall(SYS_linkat, AT_FDCWD, draft, AT_FDCWD, place->path, 0);
  int cause = errno;
  syscall(SYS_unlinkat, AT_FDCWD, draft, 0);
  if (failed) host_close(host);
  return failed ? failure(cause) : host;
}

static int open_on_host(const struct place *place, int flags, mode_t mode) {
  bool reads_only = (flags & O_ACCMODE) == O_RDONLY;
  /* The build follows links too, and only the contents count. */
  if (place->mount->kind == TRUSTED) return host_open(AT_FDCWD, place->path, O_RDONLY | (WARILY & ~O_NOFOLLOW), 0);
  if (!place->mount->unlocked) return failure(ENOKEY);
  if ((flags & O_CREAT) && (flags & O_EXCL)) return create(place, mode);
  int host = host_open(AT_FDCWD, place->path, O_RDWR | WARILY, 0);
  if (host < 0 && errno == ENOENT && (flags & O_CREAT)) {
    host = create(place, mode);
    if (host < 0 && errno == EEXIST) host = host_open(AT_FDCWD, place->path, O_RDWR | WARILY, 0);
  }
  return host < 0 && reads_only ? host_open(AT_FDCWD, place->path, O_RDONLY | WARILY, 0) : host;
}

static int open_encrypted(struct open_file *file, const struct place *place, int flags) {
  int host = file->cache.host;
  bool writes = (flags & O_ACCMODE) != O_RDONLY;
  if (writes ? make_exclusive(file) : lock(host, F_RDLCK)) return -1;
  file->cache.encrypted = encrypted_open(host, place->mount->key, place->name);
  if (file->cache.encrypted == NULL && errno == E_DAMAGED && writes && (flags & O_TRUNC) &&
      encrypted_format(host, place->mount->key, place->name) == 0) {
    file->cache.encrypted = encrypted_open(host, place->mount->key, place->name);
  }
  if (file->cache.encrypted == NULL) return -1;
  return encrypted_is_interrupted(file->cache.encrypted) ? make_exclusive(file) : 0;
}

static struct open_file *open_anew(const struct place *place, int flags, int host, const struct stat *status) {
  struct open_file *file = zeroed(sizeof *file);
  *file = (struct open_file){open_files, status->st_dev, status->st_ino, .cache = {.host = host, .plain = -1}};
  if (place->mount->kind == TRUSTED) file->cache.trusted = trusted_open(place->mount, place->name, host);
  if ((place->mount->kind == TRUSTED ? file->cache.trusted == NULL : open_encrypted(file, place, flags)) ||
      cache_open(&file->cache)) {
    cache_close(&file->cache);
    free(file);
    return NULL;
  }
  return open_files = file;
}

/* The host may have linked one file under several names. */
static bool goes_by(const struct open_file *file, const struct place *place) {
  if (place->mount->kind != TRUSTED) {
    return file->cache.encrypted != NULL && encrypted_has_name(file->cache.encrypted, place->name);
  }
  const struct trusted_file *listed = trusted_open(place->mount, place->name, file->cache.host);
  return listed != NULL && file->cache.trusted != NULL &&
         strcmp(listed->digest, file->cache.trusted->digest) == 0;
}

struct open_file *file_acquire(const struct place *place, int flags, mode_t mode) {
  struct stat status;
  int host = open_on_host(place, flags, mode);
  if (host < 0) return NULL;
  if (host_stat(host, &status) || !S_ISREG(status.st_mode)) {
    host_close(host);
    errno = S_ISDIR(status.st_mode) ? EISDIR : E_DAMAGED;
    return NULL;
  }
  struct open_file *file = find(&status);
  bool known = file != NULL;
  if (known) host_close(host);
  if (!known && (file = open_anew(place, flags, host, &status)) == NULL) return NULL;
  file->users++;
  bool writes = (flags & O_ACCMODE) != O_RDONLY;
  if ((known && !goes_by(file, place) && failure(E_DAMAGED)) || (writes && make_exclusive(file)) ||
      (writes && (flags & O_TRUNC) && cache_resize(&file->cache, 0))) {
    int cause = errno;
    file_release(file);
    errno = cause;
    return NULL;
  }
  return file;
}

int file_finish(struct open_file *file) {
  if (!file->exclusive) return 0;
  cache_note_mappings(&file->cache);
  return cache_save(&file->cache, false) ? -1 : encrypted_tidy(file->cache.encrypted);
}

int file_release(struct open_file *file) {
  if (--file->users > 0) return 0;
  int result = file_finish(file);
  struct open_file **link = &open_files;
  while (*link != file) link = &(*link)->next;
  *link = file->next;
  cache_close(&file->cache);
  free(file);
  return result;
}

static int grow_to_hold(void *size, uint64_t at, const void *bytes, size_t length) {
  (void)bytes;
  if (at + length > *(uint64_t *)size) *(uint64_t *)size = at + length;
  return 0;
}

void file_correct_size(const struct place *place, struct stat *status) {
  const struct open_file *file = find(status);
  if (file != NULL) {
    status->st_size = (off_t)file->cache.size;
    return;
  }
  int host = host_open(AT_FDCWD, place->path, O_RDONLY | WARILY, 0);
  struct encrypted_file *closed = encrypted_open(host, place->mount->key, place->name);
  /* A damaged file must not pass for a missing or an empty one. Reading it says what is wrong. */
  uint64_t size = closed == NULL ? 0 : encrypted_size(closed);
  bool intact = closed != NULL && encrypted_replay(closed, grow_to_hold, &size) == 0;
  status->st_size = intact ? (off_t)size : status->st_size + 1;
  encrypted_free(closed);
  host_close(host);
}

static void sync_parent(const char *path) {
  char *parent = formatted("%.*s", (int)(basename(path) - path), path);
  int folder = host_open(AT_FDCWD, parent, O_RDONLY | O_DIRECTORY, 0);
  host_sync(folder);
  host_close(folder);
  free(parent);
}

int file_rename(const struct place *from, const struct place *to) {
  if (from->mount->kind == TRUSTED) return failure(EROFS);
  struct open_file *file = file_acquire(from, O_RDWR, 0);
  if (file == NULL) return errno == EISDIR ? failure(E_NOT_HERE) : -1;
  struct encrypted_file *encrypted = file->cache.encrypted;
  int failed = file_finish(file) || encrypted_rename(encrypted, from->name, to->name) ||
               host_rename(AT_FDCWD, from->path, AT_FDCWD, to->path);
  int cause = errno;
  /* The old name is given up only once the disk has the new one. */
  if (!failed && encrypted_is_synced(encrypted)) sync_parent(to->path);
  const char *name = failed ? from->name : to->name;
  encrypted_rename(encrypted, name, name);
  file_release(file);
  return failed ? failure(cause) : 0;
}
