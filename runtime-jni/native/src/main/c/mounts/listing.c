#include "listing.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "../refuse.h"
#include "host.h"

static const struct listed *_Atomic folders[MOST_DESCRIPTORS];

static int compare_names(const void *one, const void *other) {
  return strcmp(((const struct listed *)one)->name, ((const struct listed *)other)->name);
}

static struct listed *find(const struct mount *mount, const char *name) {
  struct listed **found = tfind(&(struct listed){.name = name}, &mount->listing, compare_names);
  if (found == NULL) errno = ENOENT;
  return found == NULL ? NULL : *found;
}

/* A folder's line comes before those of its contents. */
static void add_to_parent(struct listed *entry) {
  char *name = formatted("%s", entry->name), *slash = strrchr(name, '/');
  *(slash == NULL ? name : slash) = '\0';
  struct listed *parent = find(entry->mount, name);
  free(name);
  entry->next_sibling = parent->first_child;
  parent->first_child = entry;
}

void listing_read(struct mount *mount, char *text) {
  strsep(&text, "\n");
  for (char *name; (name = strsep(&text, "\n")) != NULL && *name != '\0';) {
    const char *word = strsep(&name, " ");
    struct listed *entry = zeroed(sizeof *entry);
    *entry = (struct listed){name, mount, strcmp(word, "folder") == 0, .size = strtoull(word, NULL, 10)};
    if (tsearch(entry, &mount->listing, compare_names) == NULL) refuse("The launcher ran out of memory. [GEN514]");
    if (*name != '\0') add_to_parent(entry);
  }
}

const struct listed *listing_find(const struct place *place) { return find(place->mount, place->name); }

int listing_stat(const struct place *place, struct stat *status) {
  const struct listed *entry = listing_find(place);
  if (entry == NULL) return -1;
  mode_t type = entry->is_folder ? S_IFDIR : S_IFREG;
  if (syscall(SYS_newfstatat, AT_FDCWD, place->path, status, 0) || (status->st_mode & S_IFMT) != type) {
    *status = (struct stat){.st_mode = type | (entry->is_folder ? 0555 : 0444), .st_nlink = 1, .st_blksize = PAGE};
  }
  /* The JDK tells files apart by this number, which the host could make equal. */
  status->st_ino = (uintptr_t)entry;
  if (!entry->is_folder) status->st_size = (off_t)entry->size;
  return 0;
}

const struct listed *listed_folder(int fd) { return fd < 0 || fd >= MOST_DESCRIPTORS ? NULL : folders[fd]; }

void set_listed_folder(int fd, const struct listed *folder) {
  if (fd >= 0 && fd < MOST_DESCRIPTORS && folders[fd] != folder) folders[fd] = folder;
}

/* Nothing is read through the descriptor, so any folder can stand in for a missing one. */
int open_listed_folder(const struct place *place, const struct listed *folder, int flags) {
  flags = (flags & (O_PATH | O_CLOEXEC)) | O_DIRECTORY;
  int fd = host_open(AT_FDCWD, place->path, flags, 0);
  if (fd < 0) fd = host_open(AT_FDCWD, "/proc/self", flags, 0);
  if (fd >= MOST_DESCRIPTORS) {
    host_close(fd);
    return failure(EMFILE);
  }
  set_listed_folder(fd, folder);
  return fd;
}
