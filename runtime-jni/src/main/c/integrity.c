#include "integrity.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "refuse.h"
#include "sha256.h"

#define LIST "digests.txt"
#define HEADER "genet-digests 1\n"
#define REMEDY "Restore the folder, or run genet partition again."

struct contents {
  void *bytes;
  size_t length;
};

/* nftw passes no context to its callback. */
static void *listed_names;
static size_t folder_length;

static struct contents map_file(const char *folder, const char *name) {
  char *path = formatted("%s/%s", folder, name);
  int fd = open(path, O_RDONLY | O_NONBLOCK);
  struct stat status;
  if (fd < 0 || fstat(fd, &status)) refuse("Cannot read %s: %s. " REMEDY, path, strerror(errno));
  if (!S_ISREG(status.st_mode)) refuse("%s is not a file. " REMEDY, path);
  struct contents file = {"", (size_t)status.st_size};
  if (file.length > 0) {
    file.bytes = mmap(NULL, file.length, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0);
    if (file.bytes == MAP_FAILED) refuse("Cannot read %s: %s.", path, strerror(errno));
  }
  close(fd);
  free(path);
  return file;
}

static void unmap_file(struct contents file) {
  if (file.length > 0) munmap(file.bytes, file.length);
}

char *read_text(const char *folder, const char *name) {
  struct contents file = map_file(folder, name);
  char *text = formatted("%.*s", (int)file.length, (const char *)file.bytes);
  unmap_file(file);
  return text;
}

static void check_digest(const char *name, const void *bytes, size_t length, const char *expected) {
  char actual[SHA256_HEX + 1];
  sha256_hex(bytes, length, actual);
  if (strncmp(actual, expected, SHA256_HEX) != 0) {
    refuse("%s has changed since it was signed. " REMEDY, name);
  }
}

static int compare_names(const void *a, const void *b) { return strcmp(a, b); }

static int check_listed(const char *path, const struct stat *status, int type, struct FTW *place) {
  (void)status, (void)place;
  const char *name = path + folder_length + 1;
  if (type != FTW_D && tfind(name, &listed_names, compare_names) == NULL) {
    refuse("%s is not in the signed list. Remove it, or run genet partition again.", name);
  }
  return 0;
}

void check_folder(const char *folder, const char *list_digest) {
  char *list = read_text(folder, LIST);
  check_digest(LIST, list, strlen(list), list_digest);
  if (strncmp(list, HEADER, strlen(HEADER)) != 0) refuse(LIST " has an unknown format. " REMEDY);

  char *rest = list + strlen(HEADER);
  for (char *line; (line = strsep(&rest, "\n")) != NULL && *line != '\0';) {
    if (strlen(line) <= SHA256_HEX + 2) refuse(LIST " is damaged. " REMEDY);
    const char *name = line + SHA256_HEX + 2;
    /* It may have been moved to where the host's class path wants it. */
    if (strcmp(name, "host.jar") == 0 && access(formatted("%s/host.jar", folder), F_OK)) continue;
    struct contents file = map_file(folder, name);
    check_digest(name, file.bytes, file.length, line);
    unmap_file(file);
    tsearch(name, &listed_names, compare_names);
  }

  folder_length = strlen(folder);
  if (nftw(formatted("%s/runtime", folder), check_listed, 16, 0) != 0) {
    refuse("Cannot list %s/runtime: %s.", folder, strerror(errno));
  }
}
