#include "gramine_move.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>

#include "../refuse.h"
#include "descriptor.h"
#include "host.h"

static size_t folder_length(const char *path) { return (size_t)(basename(path) - path); }

/* What is written through such a descriptor would not reach the copy. */
static bool is_open_for_writing(const char *path) {
  DIR *descriptors = opendir("/proc/self/fd");
  bool found = descriptors == NULL;
  for (struct dirent *entry; !found && (entry = readdir(descriptors)) != NULL;) {
    char link[PATH_MAX], target[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%s", entry->d_name);
    found = readlink(link, target, sizeof target - 1) > 0 && strcmp(target, path) == 0 &&
            (fcntl(atoi(entry->d_name), F_GETFL) & O_ACCMODE) != O_RDONLY;
  }
  if (descriptors != NULL) closedir(descriptors);
  return found;
}

/* Makes an empty file beside the path. */
static int open_draft(const char *path, mode_t mode, char **draft) {
  uint64_t unique;
  fill_randomly(&unique, sizeof unique);
  *draft = formatted("%.*s" RESERVED_PREFIX "%" PRIx64, (int)folder_length(path), path, unique);
  return host_open(AT_FDCWD, *draft, O_WRONLY | O_CREAT | O_EXCL, mode);
}

static bool may_change_folder_of(const char *path) {
  char *probe;
  int fd = open_draft(path, 0600, &probe);
  host_close(fd);
  bool may = fd >= 0 && syscall(SYS_unlinkat, AT_FDCWD, probe, 0) == 0;
  free(probe);
  return may;
}

static int replace_with_copy(const char *path, int source) {
  struct stat status;
  if (host_stat(source, &status)) return -1;
  char *draft;
  int target = open_draft(path, status.st_mode & ALLPERMS, &draft);
  int failed = target < 0 || copy_contents(source, target) || host_sync(target) ||
               syscall(SYS_renameat, AT_FDCWD, draft, AT_FDCWD, path) || host_sync(target);
  int cause = errno;
  host_close(target);
  if (failed) syscall(SYS_unlinkat, AT_FDCWD, draft, 0);
  free(draft);
  return failed ? failure(cause) : 0;
}

int gramine_move_by_copy(int from_folder, const char *from, int to_folder, const char *to) {
  char old_path[PATH_MAX], new_path[PATH_MAX];
  if (!find_real_path(from_folder, from, old_path) || !find_real_path(to_folder, to, new_path)) return -1;
  bool same_folder =
      folder_length(old_path) == folder_length(new_path) && strncmp(old_path, new_path, folder_length(old_path)) == 0;
  if (same_folder || !may_change_folder_of(old_path)) return failure(EACCES);
  if (is_open_for_writing(old_path)) return failure(E_STILL_OPEN);
  int source = host_open(AT_FDCWD, old_path, O_RDONLY, 0);
  int failed = source < 0 || replace_with_copy(new_path, source);
  host_close(source);
  return failed ? -1 : (int)syscall(SYS_unlinkat, AT_FDCWD, old_path, 0);
}
