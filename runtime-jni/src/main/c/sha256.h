#ifndef GENET_SHA256_H
#define GENET_SHA256_H

#include <stddef.h>

enum { SHA256_HEX = 64 };

/* Writes the digest in lower-case hexadecimal, with a terminating zero. */
void sha256_hex(const void *data, size_t length, char hex[SHA256_HEX + 1]);

#endif
