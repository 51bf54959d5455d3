#include "descriptor.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>

#include "../refuse.h"
#include "gramine_file.h"
#include "gramine_mappings.h"
#include "host.h"
#include "listing.h"

/* As in the tracker's FileLabels.java. */
enum { SEEN_BY_HOST = -1, ALWAYS_SECRET = -2 };

static struct descriptor *_Atomic descriptors[MOST_DESCRIPTORS];

static int open_cache(const struct place *place, int flags, mode_t mode, struct open_file **file) {
  *file = file_acquire(place, flags, mode);
  if (*file == NULL) return -1;
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", (*file)->cache.plain);
  return host_open(AT_FDCWD, path, flags & (O_ACCMODE | O_APPEND | O_CLOEXEC), 0);
}

static int open_file(const struct place *place, int flags, mode_t mode) {
  struct descriptor opened = {.mount = place->mount, .flags = flags};
  pthread_mutex_lock(&files_lock);
  int fd = is_ours(place)                   ? open_cache(place, flags, mode, &opened.file)
           : descriptor_is_durable(&opened) ? gramine_open(place->path, flags, mode)
                                            : host_open(AT_FDCWD, place->path, flags, mode);
  if (fd < 0 && errno == EISDIR) {
    return (int)descriptor_leave(host_open(AT_FDCWD, place->path, flags | O_DIRECTORY, 0));
  }
  if (fd < 0 || fd >= MOST_DESCRIPTORS) {
    int cause = fd < 0 ? errno : EMFILE;
    host_close(fd);
    if (opened.file != NULL) file_release(opened.file);
    return (int)descriptor_leave(failure(cause));
  }
  if (place->mount->kind == TEMPORARY) {
    opened.label = label_acquire(place->name);
    if ((flags & O_TRUNC) && (flags & O_ACCMODE) != O_RDONLY) opened.label->bits = 0;
  }
  if (opened.file == NULL && descriptor_is_durable(&opened) && (flags & O_ACCMODE) != O_RDONLY) {
    opened.hold = gramine_hold(place->path);
  }
  struct descriptor *kept = zeroed(sizeof *kept);
  *kept = opened;
  descriptors[fd] = kept;
  return (int)descriptor_leave(fd);
}

static int open_listed(const struct place *place, int flags) {
  const struct listed *entry = listing_find(place);
  bool changes = (flags & O_ACCMODE) != O_RDONLY || (flags & O_TRUNC);
  if (entry == NULL) return flags & O_CREAT ? failure(EROFS) : -1;
  if (changes) return failure(entry->is_folder ? EISDIR : EROFS);
  if (entry->is_folder) return open_listed_folder(place, entry, flags);
  if (flags & O_DIRECTORY) return failure(ENOTDIR);
  int fd = open_file(place, flags & ~(O_CREAT | O_NOFOLLOW | O_PATH), 0);
  struct stat status;
  if (fd >= 0 && (host_stat(fd, &status) || !S_ISREG(status.st_mode))) {
    descriptor_close(fd);
    fd = failure(E_DAMAGED);
  }
  return fd < 0 && (errno == ENOENT || errno == ENOTDIR) ? failure(E_MISSING) : fd;
}

int descriptor_open(const struct place *place, int flags, mode_t mode) {
  if ((flags & O_TMPFILE) == O_TMPFILE) return failure(EOPNOTSUPP);
  if (has_listing(place)) return open_listed(place, flags);
  if (flags & (O_PATH | O_DIRECTORY)) return host_open(AT_FDCWD, place->path, flags & ~O_CREAT, 0);
  return open_file(place, flags, mode);
}

struct descriptor *descriptor_enter(int fd) {
  if (fd < 0 || fd >= MOST_DESCRIPTORS || descriptors[fd] == NULL) return NULL;
  pthread_mutex_lock(&files_lock);
  struct descriptor *descriptor = descriptors[fd];
  if (descriptor == NULL) descriptor_leave(0);
  return descriptor;
}

struct descriptor *descriptor_enter_file(int fd) {
  return policy.backend == PROCESS ? descriptor_enter(fd) : NULL;
}

struct descriptor *descriptor_enter_stored(int fd) {
  struct descriptor *descriptor = descriptor_enter(fd);
  if (descriptor == NULL || descriptor->file != NULL || descriptor_is_durable(descriptor)) return descriptor;
  descriptor_leave(0);
  return NULL;
}

long descriptor_leave(long result) {
  pthread_mutex_unlock(&files_lock);
  return result;
}

int descriptor_close(int fd) {
  set_listed_folder(fd, NULL);
  struct descriptor *descriptor = descriptor_enter(fd);
  if (descriptor == NULL) return (int)syscall(SYS_close, fd);
  descriptors[fd] = NULL;
  if (descriptor->hold != NULL) gramine_let_go(fd, descriptor->hold);
  int failed = syscall(SYS_close, fd) != 0;
  struct open_file *file = descriptor->file;
  if (file != NULL && (descriptor->flags & O_ACCMODE) != O_RDONLY) failed |= file_finish(file) != 0;
  int cause = errno;
  if (file != NULL) file_release(file);
  if (descriptor->label != NULL) label_release(descriptor->label);
  free(descriptor);
  return (int)descriptor_leave(failed ? failure(cause) : 0);
}

bool descriptor_is_durable(const struct descriptor *descriptor) {
  return descriptor->mount->kind == ENCRYPTED;
}

int copy_contents(int source, int target) {
  ssize_t copied;
  while ((copied = sendfile(target, source, NULL, 1 << 30)) > 0) {
  }
  return (int)copied;
}

int label_of_descriptor(int fd, int written) {
  struct descriptor *descriptor = descriptor_enter(fd);
  if (descriptor == NULL) return SEEN_BY_HOST;
  struct label *label = descriptor->label;
  if (label == NULL) {
    return (int)descriptor_leave(descriptor->mount->kind == ENCRYPTED ? ALWAYS_SECRET : SEEN_BY_HOST);
  }
  /* A mapping would show the secret without its label. */
  if (label->mapped && (written & ~label->bits)) return (int)descriptor_leave(SEEN_BY_HOST);
  return (int)descriptor_leave(label->bits |= written);
}

void save_open_files(void) {
  pthread_mutex_lock(&files_lock);
  for (struct open_file *file = open_files; file != NULL; file = file->next) file_finish(file);
  gramine_store_mapped(NULL, SIZE_MAX);
  pthread_mutex_unlock(&files_lock);
}
