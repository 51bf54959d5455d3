#ifndef GENET_REFUSE_H
#define GENET_REFUSE_H

#include <stddef.h>

/* Tells the host why the enclave does not start, and ends the process. */
_Noreturn void refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Formats into new memory, which lives as long as the caller wants. */
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Like calloc, but ends the process if there is no memory. */
void *zeroed(size_t bytes);

#endif
