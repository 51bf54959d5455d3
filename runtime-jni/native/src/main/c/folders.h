#ifndef GENET_FOLDERS_H
#define GENET_FOLDERS_H

#include <sys/types.h>

/* Like mkdir -p. */
int make_folders(const char *path, mode_t mode);

/* Makes its new entries durable, where the file system can. */
void sync_folder(const char *path);

/* Closes every descriptor from this one on. */
void close_from(int first);

#endif
