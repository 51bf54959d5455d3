/* A file of a trusted mount. It is hashed whole once, and then each page as it is read. */
#ifndef GENET_TRUSTED_FILE_H
#define GENET_TRUSTED_FILE_H

#include "../policy.h"
#include "../sha256.h"

struct trusted_file {
  const char *name;
  const char *digest;
  uint64_t size;
  uint8_t (*page_digests)[SHA256_BYTES]; /* NULL until the whole file has matched */
};

void trusted_add(struct mount *mount, const char *name, const char *digest);

/* NULL unless the file is one that the build saw under that name. */
const struct trusted_file *trusted_open(const struct mount *mount, const char *name, int fd);

int trusted_read(const struct trusted_file *file, int fd, uint32_t page, void *bytes);

#endif
