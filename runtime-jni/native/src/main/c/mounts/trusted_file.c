#include "trusted_file.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "../refuse.h"
#include "encrypted_file.h"
#include "host.h"

static int compare_names(const void *one, const void *other) {
  return strcmp(((const struct trusted_file *)one)->name, ((const struct trusted_file *)other)->name);
}

void trusted_add(struct mount *mount, const char *name, const char *digest) {
  struct trusted_file *file = zeroed(sizeof *file);
  *file = (struct trusted_file){.name = name, .digest = digest};
  tsearch(file, &mount->trusted_files, compare_names);
}

static size_t length_of(uint32_t page, uint64_t size) {
  uint64_t rest = size - (uint64_t)page * PAGE;
  return rest < PAGE ? rest : PAGE;
}

/* Both digests come from one reading, so the host cannot show each of them other bytes. */
static int check_whole(struct trusted_file *file, int fd, uint64_t size) {
  uint8_t (*page_digests)[SHA256_BYTES] = calloc(size / PAGE + 1, SHA256_BYTES);
  if (page_digests == NULL) return -1;
  uint8_t bytes[PAGE], digest[SHA256_BYTES];
  char spelled[SHA256_HEX + 1] = "";
  struct sha256 whole = sha256_start();
  for (uint32_t page = 0; *spelled == '\0'; page++) {
    size_t length = length_of(page, size);
    if (host_read(fd, bytes, length, (uint64_t)page * PAGE)) break;
    sha256_finish(sha256_start(), bytes, length, page_digests[page]);
    if (length == PAGE) {
      sha256_add_blocks(&whole, bytes, PAGE);
    } else {
      sha256_finish(whole, bytes, length, digest);
      sha256_spell(digest, spelled);
      errno = E_DAMAGED;
    }
  }
  if (strcmp(spelled, file->digest) != 0) {
    free(page_digests);
    return -1;
  }
  file->size = size;
  file->page_digests = page_digests;
  return 0;
}

const struct trusted_file *trusted_open(const struct mount *mount, const char *name, int fd) {
  struct trusted_file **found =
      tfind(&(struct trusted_file){.name = name}, &mount->trusted_files, compare_names);
  struct stat status;
  if (host_stat(fd, &status)) return NULL;
  uint64_t size = (uint64_t)status.st_size;
  errno = E_DAMAGED;
  if (found == NULL || size > LARGEST_FILE) return NULL;
  if ((*found)->page_digests == NULL && check_whole(*found, fd, size)) return NULL;
  return (*found)->size == size ? *found : NULL;
}

int trusted_read(const struct trusted_file *file, int fd, uint32_t page, void *bytes) {
  uint8_t digest[SHA256_BYTES];
  size_t length = length_of(page, file->size);
  if (host_read(fd, bytes, length, (uint64_t)page * PAGE)) return -1;
  sha256_finish(sha256_start(), bytes, length, digest);
  return memcmp(digest, file->page_digests[page], sizeof digest) ? failure(E_DAMAGED) : 0;
}
