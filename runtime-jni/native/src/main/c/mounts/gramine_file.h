/*
 * Gramine keeps the changes to an encrypted file in its own memory until the file is synced or
 * closed. These functions make it hand each change to the host at once. The caller holds files_lock,
 * and so does whoever reads such a file or asks for its size.
 */
#ifndef GENET_GRAMINE_FILE_H
#define GENET_GRAMINE_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

int gramine_open(const char *path, int flags, mode_t mode);

/* These come after opening a file to write it, and before closing it. */
void *gramine_hold(const char *path);
void gramine_let_go(int fd, void *hold);

/* `call` takes the descriptor, `data`, `count`, and perhaps `at`. The flags are those of open. */
ssize_t gramine_write(long call, int fd, int flags, const void *data, size_t count, off_t at);

int gramine_resize(int fd, uint64_t size);

int gramine_sync(int fd);

/* Whether Gramine has failed to store the file, which must then stay as it is until the next start. */
bool gramine_has_lost(const char *path);

#endif
