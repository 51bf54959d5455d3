/* The program's descriptors of files on trusted, encrypted and temporary mounts. */
#ifndef GENET_DESCRIPTOR_H
#define GENET_DESCRIPTOR_H

#include "label.h"
#include "open_file.h"

struct descriptor {
  const struct mount *mount;
  struct open_file *file; /* NULL under Gramine, which does that work itself */
  struct label *label;    /* of a temporary file */
  void *hold;             /* on one of Gramine's encrypted files that is written */
  int flags;
};

int descriptor_open(const struct place *place, int flags, mode_t mode);

int descriptor_close(int fd);

/* For one of these descriptors takes files_lock, and else returns NULL without waiting. */
struct descriptor *descriptor_enter(int fd);

/* The same, but only for a descriptor that has a file. */
struct descriptor *descriptor_enter_file(int fd);

/* The same, and also for one of Gramine's encrypted files. */
struct descriptor *descriptor_enter_stored(int fd);

/* Gives up files_lock, and returns its argument. */
long descriptor_leave(long result);

/* Whether what is written there must outlive the enclave. */
bool descriptor_is_durable(const struct descriptor *descriptor);

/* Copies from the position of one descriptor to its end. */
int copy_contents(int source, int target);

int label_of_descriptor(int fd, int written);

/* At the end of the process: a program need not close what it has written. */
void save_open_files(void);

/* From here on, that also happens if the process crashes. */
void save_at_any_end(void);

#endif
