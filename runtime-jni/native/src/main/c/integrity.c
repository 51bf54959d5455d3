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
#include <sys/stat.h>
#include <unistd.h>

#include "kept/kept.h"
#include "refuse.h"
#include "sha256.h"

#define LIST "digests.txt"
#define HEADER "genet-digests 1\n"

/* Hashing is a tenth of an enclave's start, so several threads take files from one list. */
enum { MOST_HASHERS = 4, CHUNK_BYTES = 1 << 16 };

struct file {
  const char *line; /* of the list */
  const char *path;
  int copy; /* or -1 */
  bool intact;
};

struct work {
  struct file *files;
  size_t count;
  _Atomic size_t next;
};

/* nftw passes no context to its callback. */
static void *listed_names;
static size_t folder_length;

static int open_file(const char *path, struct stat *status) {
  int fd = open(path, O_RDONLY | O_NONBLOCK);
  if (fd < 0 || fstat(fd, status)) refuse_reading(path);
  if (!S_ISREG(status->st_mode)) refuse("%s is not a file. " RESTORE " [GEN504]", path);
  return fd;
}

/* Stops short only at the file's end. A mapping would crash the process if the file shrank. */
static size_t read_up_to(int fd, char *target, size_t room, const char *path) {
  size_t length = 0;
  for (ssize_t count; length < room && (count = read(fd, target + length, room - length)) != 0;) {
    if (count < 0) refuse_reading(path);
    length += (size_t)count;
  }
  return length;
}

char *read_text(const char *folder, const char *name) {
  char *path = formatted("%s/%s", folder, name);
  struct stat status;
  int fd = open_file(path, &status);
  char *text = zeroed((size_t)status.st_size + 1);
  read_up_to(fd, text, (size_t)status.st_size, path);
  close(fd);
  free(path);
  return text;
}

static void require_intact(const char *name, bool intact) {
  if (!intact) refuse("%s has changed since it was signed. " RESTORE " [GEN504]", name);
}

static const char *name_in(const char *line) { return line + SHA256_HEX + 2; }

static void hash_and_copy(struct file *file, char *chunk) {
  struct stat status;
  int fd = open_file(file->path, &status);
  struct sha256 hash = sha256_start();
  size_t length;
  do {
    length = read_up_to(fd, chunk, CHUNK_BYTES, file->path);
    if (file->copy >= 0 && write(file->copy, chunk, length) != (ssize_t)length) refuse_copy(file->path);
    if (length == CHUNK_BYTES) sha256_add_blocks(&hash, chunk, length);
  } while (length == CHUNK_BYTES);
  close(fd);
  uint8_t digest[SHA256_BYTES];
  char spelled[SHA256_HEX + 1];
  sha256_finish(hash, chunk, length, digest);
  sha256_spell(digest, spelled);
  file->intact = strncmp(spelled, file->line, SHA256_HEX) == 0;
}

static void *hash_files(void *shared) {
  struct work *work = shared;
  char chunk[CHUNK_BYTES];
  /* From the end, where the largest file is. */
  for (size_t i; (i = ++work->next) <= work->count;) hash_and_copy(&work->files[work->count - i], chunk);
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
    refuse("%s is not in the signed list. Remove it, or run genet partition again. [GEN504]", name);
  }
  return 0;
}

void check_folder(const char *folder, const char *list_digest, bool keep) {
  char *list = read_text(folder, LIST), spelled[SHA256_HEX + 1];
  sha256_hex(list, strlen(list), spelled);
  require_intact(LIST, strcmp(spelled, list_digest) == 0);
  if (strncmp(list, HEADER, strlen(HEADER)) != 0) refuse(LIST " has an unknown format. " RESTORE " [GEN504]");

  struct work work = {.files = zeroed(strlen(list) / SHA256_HEX * sizeof *work.files)};
  char *rest = list + strlen(HEADER);
  for (char *line; (line = strsep(&rest, "\n")) != NULL && *line != '\0';) {
    if (strlen(line) <= SHA256_HEX + 2) refuse(LIST " is damaged. " RESTORE " [GEN504]");
    const char *name = name_in(line), *path = formatted("%s/%s", folder, name);
    if (access(path, F_OK)) {
      /* It may have been moved to where the host's class path wants it. */
      if (strcmp(name, "host.jar") == 0) continue;
      refuse_reading(path);
    }
    int copy = keep && is_needed_by_jvm(name) ? add_kept(folder, name) : -1;
    work.files[work.count++] = (struct file){.line = line, .path = path, .copy = copy};
    tsearch(name, &listed_names, compare_names);
  }
  hash_together(&work);
  for (size_t i = 0; i < work.count; i++) require_intact(name_in(work.files[i].line), work.files[i].intact);

  folder_length = strlen(folder);
  if (nftw(formatted("%s/runtime", folder), check_listed, 16, 0) != 0) {
    refuse("Cannot list %s/runtime: %s. [GEN504]", folder, strerror(errno));
  }
  if (keep) switch_to_kept();
}
