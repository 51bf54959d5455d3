#include "place.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../folders.h"
#include "../refuse.h"
#include "host.h"

static bool protecting;

static bool is_protected(const struct mount *mount) { return mount->kind >= TRUSTED; }

/* Returns the rest of the path, or NULL if it is not below the root. */
static const char *below(const char *root, const char *path) {
  size_t length = strlen(root);
  if (strncmp(root, path, length) != 0) return NULL;
  return path[length] == '\0' ? path + length : path[length] == '/' ? path + length + 1 : NULL;
}

static bool make_absolute(int folder, const char *path, char absolute[PATH_MAX]) {
  *absolute = '\0';
  if (*path != '/' && folder == AT_FDCWD) {
    if (getcwd(absolute, PATH_MAX) == NULL) return false;
  } else if (*path != '/') {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
    ssize_t length = readlink(link, absolute, PATH_MAX - 1);
    if (length < 0) return false;
    absolute[length] = '\0';
  }
  size_t used = strlen(absolute);
  errno = ENAMETOOLONG;
  return (size_t)snprintf(absolute + used, PATH_MAX - used, "/%s", path) < PATH_MAX - used;
}

/* Removes empty names and dots from an absolute path, as if it had no links. */
static void tidy(char *path) {
  char *end = path;
  for (const char *name = path; *name != '\0';) {
    size_t length = strcspn(++name, "/");
    if (length == 2 && strncmp(name, "..", 2) == 0) {
      while (end > path && *--end != '/') {
      }
    } else if (length > 1 || (length == 1 && *name != '.')) {
      memmove(end, name - 1, length + 1);
      end += length + 1;
    }
    name += length;
  }
  *end = '\0';
}

/* The last name need not exist. */
static bool resolve(char *absolute, bool follow_link, char real[PATH_MAX]) {
  if (follow_link && realpath(absolute, real) != NULL) return true;
  char *slash = strrchr(absolute, '/');
  *slash = '\0';
  bool found = realpath(slash == absolute ? "/" : absolute, real) != NULL;
  *slash = '/';
  if (!found) return false;
  errno = ENAMETOOLONG;
  if (strlen(real) + strlen(slash) >= PATH_MAX) return false;
  tidy(strcat(real, slash));
  return true;
}

static void find_mount(struct mount *mount) {
  char absolute[PATH_MAX];
  bool writable = mount->kind == PLAIN || mount->kind == ENCRYPTED;
  if (!make_absolute(AT_FDCWD, mount->path, absolute) ||
      (writable && make_folders(mount->path, mount->kind == PLAIN ? 0777 : 0700)) ||
      (mount->real = realpath(mount->path, NULL)) == NULL) {
    refuse("The mount %s cannot be used: %s. Put it there, or start in the folder that has it.",
           mount->path, strerror(errno));
  }
  tidy(absolute);
  mount->absolute = formatted("%s", absolute);
}

void find_mounts(void) {
  for (struct mount *mount = policy.mounts; mount < policy.mounts + policy.mount_count; mount++) {
    find_mount(mount);
    for (const struct mount *other = policy.mounts; other < mount; other++) {
      if (below(mount->real, other->real) != NULL || below(other->real, mount->real) != NULL) {
        refuse("The mounts %s and %s overlap here. Give each a folder of its own.", other->path,
               mount->path);
      }
    }
  }
}

void protect_mounts(void) {
  for (int i = 0; i < policy.mount_count; i++) protecting |= is_protected(&policy.mounts[i]);
}

int locate(int folder, const char *path, bool follow_link, struct place *place) {
  place->mount = NULL;
  if (!protecting || path == NULL || *path == '\0') return 0;
  char absolute[PATH_MAX];
  if (!make_absolute(folder, path, absolute) || !resolve(absolute, follow_link, place->path)) return -1;
  tidy(absolute);
  /* Backwards, since the temporary folder comes last and may lie in another mount. */
  for (int i = policy.mount_count - 1; i >= 0; i--) {
    const struct mount *mount = &policy.mounts[i];
    if (!is_protected(mount)) continue;
    place->name = below(mount->real, place->path);
    if (place->name != NULL) {
      place->mount = mount;
      bool reserved = strncmp(basename(place->name), RESERVED_PREFIX, strlen(RESERVED_PREFIX)) == 0;
      return reserved && mount->kind != TRUSTED ? failure(E_NOT_HERE) : 0;
    }
    const char *name = below(mount->absolute, absolute);
    if (name == NULL) name = below(mount->real, absolute);
    if (name != NULL && *name != '\0') return failure(E_DAMAGED);
  }
  return 0;
}
