/* The taint of temporary files, by their names. The caller holds files_lock. */
#ifndef GENET_LABEL_H
#define GENET_LABEL_H

#include <stdbool.h>

struct label {
  char *name; /* NULL once the file is deleted */
  int users;
  int bits;
  bool mapped;
};

struct label *label_acquire(const char *name);

void label_release(struct label *label);

void label_delete(const char *name);

void label_rename(const char *from, const char *to);

#endif
