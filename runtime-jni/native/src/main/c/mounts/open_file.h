/* Each trusted or encrypted file that is open, once for all its descriptors and mappings. */
#ifndef GENET_OPEN_FILE_H
#define GENET_OPEN_FILE_H

#include <pthread.h>
#include <sys/stat.h>

#include "cache.h"
#include "place.h"

/* Guards all open files, descriptors, mappings and labels. The functions below need it. */
extern pthread_mutex_t files_lock;

struct open_file {
  struct open_file *next;
  dev_t device;
  ino_t inode;
  int users;
  bool exclusive; /* no other process has it open, so it may be changed */
  struct cache cache;
};

extern struct open_file *open_files;

/* Takes the flags of open(2). Fails with EISDIR for a folder. */
struct open_file *file_acquire(const struct place *place, int flags, mode_t mode);

/* Stores all changes, and leaves the host's file as a closed one. */
int file_finish(struct open_file *file);

/* The last user's release finishes the file. */
int file_release(struct open_file *file);

/* Puts the size of the plain contents into what the host says of the file. */
void file_correct_size(const struct place *place, struct stat *status);

int file_rename(const struct place *from, const struct place *to);

#endif
