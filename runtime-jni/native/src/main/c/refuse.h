#ifndef GENET_REFUSE_H
#define GENET_REFUSE_H

#include <stddef.h>

#define RESTORE "Restore the folder, or run genet partition again."

/* Tells the host why the enclave ends, and ends the process. It takes no lock, so it is safe after a crash. */
_Noreturn void refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For a file of the folder, after a call that has set errno. */
_Noreturn void refuse_reading(const char *path);
_Noreturn void refuse_copy(const char *path);

/* Formats into new memory, which lives as long as the caller wants. */
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Like calloc, but ends the process if there is no memory. */
void *zeroed(size_t bytes);

#endif
