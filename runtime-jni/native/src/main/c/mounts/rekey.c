#include "rekey.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../folders.h"
#include "../refuse.h"
#include "descriptor.h"
#include "host.h"

#define DRAFT RESERVED_PREFIX "draft"

/* The file at `path` in the mount is opened as the one called `name`. */
static int open_as(const struct mount *mount, const char *path, const char *name, int flags, mode_t mode) {
  struct place place = {.mount = mount, .name = name};
  if (snprintf(place.path, PATH_MAX, "%s/%s", mount->real, path) >= PATH_MAX) return failure(ENAMETOOLONG);
  return descriptor_open(&place, flags, mode);
}

static bool was_synced(int fd) {
  struct descriptor *descriptor = descriptor_enter_file(fd);
  return descriptor != NULL && descriptor_leave(encrypted_is_synced(descriptor->file->cache.encrypted));
}

/* Not every file system, nor Gramine, can keep the mode and the times. */
static int settle(const char *path, const struct stat *original) {
  int fd = host_open(AT_FDCWD, path, O_RDONLY, 0);
  if (fd < 0) return -1;
  syscall(SYS_fchmod, fd, original->st_mode & ALLPERMS);
  syscall(SYS_utimensat, fd, NULL, (struct timespec[]){original->st_atim, original->st_mtim}, 0);
  int failed = host_sync(fd);
  host_close(fd);
  return failed;
}

static int write_draft(const struct mount *mount, const char *draft, const char *name, int source) {
  int target = open_as(mount, draft, name, O_WRONLY | O_CREAT | O_EXCL, 0600);
  if (target < 0) return -1;
  int failed = copy_contents(source, target) || (was_synced(source) && fsync(target)), cause = errno;
  return close(target) ? -1 : failed ? failure(cause) : 0;
}

static int rekey_file(const struct mount *earlier, const struct mount *mount, const char *name) {
  int source = open_as(mount, name, name, O_RDONLY, 0);
  if (source >= 0) return close(source);
  if ((source = open_as(earlier, name, name, O_RDONLY, 0)) < 0) return -1;
  char *draft = formatted("%.*s" DRAFT, (int)(basename(name) - name), name);
  char *from = formatted("%s/%s", mount->real, draft), *to = formatted("%s/%s", mount->real, name);
  struct stat status;
  unlink(from);
  int failed = fstat(source, &status) || write_draft(mount, draft, name, source), cause = errno;
  close(source);
  if (!failed) {
    /* Gramine writes the new name into the file as it renames it. */
    failed = settle(from, &status) || rename(from, to) || (policy.backend != PROCESS && settle(to, &status));
    cause = errno;
  }
  if (failed) unlink(from);
  free(draft), free(from), free(to);
  return failed ? failure(cause) : 0;
}

static const char *obstacle_at(const char *name) {
  bool opens_under_neither = errno == E_DAMAGED || (policy.backend != PROCESS && errno == EACCES);
  return formatted("%s cannot be encrypted anew under the mount's new key. %s"
                   " [GEN522]", *name == '\0' ? "its folder" : name,
                   opens_under_neither ? "It is damaged or foreign. Restore it, or move it out of the folder"
                                       : explained(errno));
}

static int belongs_to_the_program(const struct dirent *entry) { return is_programs_name(entry->d_name); }

/* `folder` is empty, or ends in a slash. */
static const char *rekey_folder(const struct mount *earlier, const struct mount *mount, const char *folder) {
  char *path = formatted("%s/%s", mount->real, folder);
  struct dirent **entries;
  int count = scandir(path, &entries, belongs_to_the_program, NULL);
  if (count < 0) return obstacle_at(folder);
  for (int i = 0; i < count; free(entries[i++])) {
    if (*folder == '\0' && strcmp(entries[i]->d_name, "lost+found") == 0) continue;
    char *whole = formatted("%s%s", path, entries[i]->d_name);
    /* Gramine describes only the files that have the new key. */
    struct stat status = {.st_mode = S_IFREG};
    lstat(whole, &status);
    char *name = formatted("%s%s%s", folder, entries[i]->d_name, S_ISDIR(status.st_mode) ? "/" : "");
    const char *obstacle = S_ISDIR(status.st_mode)                                       ? rekey_folder(earlier, mount, name)
                           : S_ISREG(status.st_mode) && rekey_file(earlier, mount, name) ? obstacle_at(name)
                                                                                         : NULL;
    if (obstacle != NULL) return obstacle;
    free(whole), free(name);
  }
  sync_folder(path);
  free(entries), free(path);
  return NULL;
}

const char *rekey_files(const struct mount *earlier, const struct mount *mount) {
  return rekey_folder(earlier, mount, "");
}
