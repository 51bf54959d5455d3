/* The signed names and sizes of a trusted mount. They say what exists there, whatever the host has. */
#ifndef GENET_LISTING_H
#define GENET_LISTING_H

#include <sys/stat.h>

#include "place.h"

struct listed {
  const char *name; /* within the mount */
  const struct mount *mount;
  bool is_folder;
  uint64_t size;
  const struct listed *first_child, *next_sibling;
};

/* Keeps the text. */
void listing_read(struct mount *mount, char *text);

static inline bool has_listing(const struct place *place) {
  return place->mount != NULL && place->mount->kind == TRUSTED;
}

/* NULL with ENOENT for what the build did not see. */
const struct listed *listing_find(const struct place *place);

int listing_stat(const struct place *place, struct stat *status);

/* The listed folder that a descriptor stands for, or NULL. */
const struct listed *listed_folder(int fd);
void set_listed_folder(int fd, const struct listed *folder);

int open_listed_folder(const struct place *place, const struct listed *folder, int flags);

#endif
