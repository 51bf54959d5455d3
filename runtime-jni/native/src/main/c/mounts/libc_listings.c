/* libc's functions that list folders, and that tell whether a file exists and where. */
#include "libc_listings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../kept/kept.h"
#include "../refuse.h"
#include "descriptor.h"
#include "host.h"
#include "interpose.h"
#include "listing.h"

/* How far the program has read a listed folder. */
struct cursor {
  struct cursor *next;
  DIR *folder;
  const struct listed *coming;
  struct dirent current;
};

static struct cursor *cursors;

/* Returns with files_lock. */
static struct cursor **cursor_of(DIR *folder) {
  pthread_mutex_lock(&files_lock);
  struct cursor **link = &cursors;
  while (*link != NULL && (*link)->folder != folder) link = &(*link)->next;
  return link;
}

static struct dirent *next_listed(DIR *folder, const struct listed *listed) {
  struct cursor **link = cursor_of(folder);
  if (*link == NULL) {
    *link = zeroed(sizeof **link);
    **link = (struct cursor){.folder = folder, .coming = listed->first_child};
  }
  struct cursor *cursor = *link;
  descriptor_leave(0);
  const struct listed *entry = cursor->coming;
  if (entry == NULL) return NULL;
  cursor->coming = entry->next_sibling;
  cursor->current = (struct dirent){
      .d_ino = (uintptr_t)entry, .d_reclen = sizeof cursor->current, .d_type = entry->is_folder ? DT_DIR : DT_REG};
  snprintf(cursor->current.d_name, sizeof cursor->current.d_name, "%s", basename(entry->name));
  return &cursor->current;
}

static void drop_cursor(DIR *folder) {
  if (listed_folder(dirfd(folder)) == NULL) return;
  struct cursor **link = cursor_of(folder), *cursor = *link;
  if (cursor != NULL) *link = cursor->next;
  descriptor_leave(0);
  free(cursor);
}

DIR *mounted_opendir(const char *path) {
  int fd = open(path, O_RDONLY | O_DIRECTORY | O_NONBLOCK | O_CLOEXEC);
  DIR *folder = fd < 0 ? NULL : fdopendir(fd);
  if (folder == NULL && fd >= 0) close(fd);
  return folder;
}

static bool is_reserved(DIR *folder, const char *name) {
  if (strncmp(name, RESERVED_PREFIX, strlen(RESERVED_PREFIX)) != 0) return false;
  struct place place;
  int before = errno;
  bool reserved = locate(dirfd(folder), name, false, &place) && errno == E_NOT_HERE;
  errno = before;
  return reserved;
}

static struct dirent *on_readdir(DIR *folder) {
  ORIGINAL(readdir);
  const struct listed *listed = listed_folder(dirfd(folder));
  if (listed != NULL) return next_listed(folder, listed);
  struct dirent *entry;
  if (read_kept_folder(folder, &entry)) return entry;
  while ((entry = original(folder)) != NULL && is_reserved(folder, entry->d_name)) {
  }
  return entry;
}
INTERPOSE(on_readdir, readdir);
INTERPOSE(on_readdir, readdir64);

static void on_rewinddir(DIR *folder) {
  ORIGINAL(rewinddir);
  drop_cursor(folder);
  original(folder);
}
INTERPOSE(on_rewinddir, rewinddir);

static int on_closedir(DIR *folder) {
  ORIGINAL(closedir);
  drop_cursor(folder);
  set_listed_folder(dirfd(folder), NULL);
  return original(folder);
}
INTERPOSE(on_closedir, closedir);

static int on_faccessat(int folder, const char *path, int mode, int flags) {
  ORIGINAL(faccessat);
  struct place place;
  if (locate(folder, path, true, &place) || !has_listing(&place)) return original(folder, path, mode, flags);
  struct stat status;
  if (listing_stat(&place, &status)) return -1;
  return mode & W_OK ? failure(EROFS) : mode & X_OK && !(status.st_mode & 0111) ? failure(EACCES) : 0;
}
INTERPOSE(on_faccessat, faccessat);

int mounted_access(const char *path, int mode) {
  struct place place;
  if (locate(AT_FDCWD, path, true, &place) == 0 && has_listing(&place)) return on_faccessat(AT_FDCWD, path, mode, 0);
  return (int)syscall(SYS_faccessat, AT_FDCWD, path, mode);
}

/* A link of the host's must not lead the program from one file's name to another's. */
char *mounted_realpath(const char *path, char *real) {
  struct place place;
  int lost = locate(AT_FDCWD, path, true, &place);
  if (lost && errno == E_DAMAGED) return NULL;
  if (lost || !has_listing(&place)) return host_realpath(path, real);
  if (listing_find(&place) == NULL) return NULL;
  return real == NULL ? strdup(place.path) : strcpy(real, place.path);
}
