#include "label.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "../refuse.h"

static void *labels;

static int compare_names(const void *one, const void *other) {
  return strcmp(((const struct label *)one)->name, ((const struct label *)other)->name);
}

static struct label *find(const char *name) {
  struct label **found = tfind(&(struct label){.name = (char *)name}, &labels, compare_names);
  return found == NULL ? NULL : *found;
}

static void set_name(struct label *label, const char *name) {
  if (label->name != NULL) tdelete(label, &labels, compare_names);
  free(label->name);
  label->name = name == NULL ? NULL : formatted("%s", name);
  if (name != NULL && tsearch(label, &labels, compare_names) == NULL) refuse("It ran out of memory. [GEN651]");
  if (name == NULL && label->users == 0) free(label);
}

struct label *label_acquire(const char *name) {
  struct label *label = find(name);
  if (label == NULL) set_name(label = zeroed(sizeof *label), name);
  label->users++;
  return label;
}

void label_release(struct label *label) {
  if (--label->users == 0 && label->name == NULL) free(label);
}

void label_delete(const char *name) {
  struct label *label = find(name);
  if (label != NULL) set_name(label, NULL);
}

void label_rename(const char *from, const char *to) {
  if (strcmp(from, to) == 0) return;
  label_delete(to);
  struct label *label = find(from);
  if (label != NULL) set_name(label, to);
}
