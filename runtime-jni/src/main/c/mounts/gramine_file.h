/*
 * Gramine keeps the changes to an encrypted file in its own memory until the file is synced or
 * closed. These functions make it hand each change to the host at once. The caller holds files_lock,
 * and so does whoever reads such a file or asks for its size.
 */
#ifndef GENET_GRAMINE_FILE_H
#define GENET_GRAMINE_FILE_H

#include <sys/types.h>

#include "descriptor.h"

int gramine_open(const char *path, int flags, mode_t mode);

/* `call` takes the descriptor, `data`, `count`, and perhaps `at`. */
ssize_t gramine_write(struct descriptor *descriptor, long call, int fd, const void *data, size_t count, off_t at);

int gramine_resize(struct descriptor *descriptor, int fd, uint64_t size);

int gramine_sync(struct descriptor *descriptor, int fd);

#endif
