#include "integrity.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdbool.h>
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

/* Hashing is a tenth of an enclave's start, so several threads take files from one list. */
enum { MOST_HASHERS = 4 };

struct work {
  char **lines;
  struct contents *files;
  bool *intact;
  size_t count;
  _Atomic size_t next;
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
    file.bytes = mmap(NULL, file.length, PROT_READ, MAP_PRIVATE, fd, 0);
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

static bool has_digest(const void *bytes, size_t length, const char *expected) {
  char actual[SHA256_HEX + 1];
  sha256_hex(bytes, length, actual);
  return strncmp(actual, expected, SHA256_HEX) == 0;
}

static void require_intact(const char *name, bool intact) {
  if (!intact) refuse("%s has changed since it was signed. " REMEDY, name);
}

static const char *name_in(const char *line) { return line + SHA256_HEX + 2; }

static void *hash_files(void *shared) {
  struct work *work = shared;
  for (size_t i; (i = work->next++) < work->count;) {
    work->intact[i] = has_digest(work->files[i].bytes, work->files[i].length, work->lines[i]);
    unmap_file(work->files[i]);
  }
  return NULL;
}

/* A thread that cannot start only leaves more to the others. */
static void hash_together(struct work *work) {
  pthread_t helpers[MOST_HASHERS - 1];
  int started = 0;
  while (started < MOST_HASHERS - 1 && pthread_create(&helpers[started], NULL, hash_files, work) == 0) started++;
  hash_files(work);
  while (started > 0) pthread_join(helpers[--started], NULL);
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
  require_intact(LIST, has_digest(list, strlen(list), list_digest));
  if (strncmp(list, HEADER, strlen(HEADER)) != 0) refuse(LIST " has an unknown format. " REMEDY);

  size_t most = strlen(list) / SHA256_HEX;
  struct work work = {.lines = zeroed(most * sizeof *work.lines),
                      .files = zeroed(most * sizeof *work.files),
                      .intact = zeroed(most * sizeof *work.intact)};
  char *rest = list + strlen(HEADER);
  for (char *line; (line = strsep(&rest, "\n")) != NULL && *line != '\0';) {
    if (strlen(line) <= SHA256_HEX + 2) refuse(LIST " is damaged. " REMEDY);
    const char *name = name_in(line);
    /* It may have been moved to where the host's class path wants it. */
    if (strcmp(name, "host.jar") == 0 && access(formatted("%s/host.jar", folder), F_OK)) continue;
    work.lines[work.count] = line;
    work.files[work.count++] = map_file(folder, name);
    tsearch(name, &listed_names, compare_names);
  }
  hash_together(&work);
  for (size_t i = 0; i < work.count; i++) require_intact(name_in(work.lines[i]), work.intact[i]);

  folder_length = strlen(folder);
  if (nftw(formatted("%s/runtime", folder), check_listed, 16, 0) != 0) {
    refuse("Cannot list %s/runtime: %s.", folder, strerror(errno));
  }
}
