#include "place.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../folders.h"
#include "../refuse.h"
#include "host.h"
#include "listing.h"

static bool protecting;

static bool is_protected(const struct mount *mount) { return mount->kind >= TRUSTED; }

const char *below(const char *root, const char *path) {
  size_t length = strlen(root);
  if (strncmp(root, path, length) != 0) return NULL;
  return path[length] == '\0' ? path + length : path[length] == '/' ? path + length + 1 : NULL;
}

static bool make_absolute(int folder, const char *path, char absolute[PATH_MAX]) {
  const struct listed *listed = listed_folder(folder);
  *absolute = '\0';
  if (*path != '/' && folder == AT_FDCWD) {
    if (getcwd(absolute, PATH_MAX) == NULL) return false;
  } else if (*path != '/' && listed != NULL) {
    snprintf(absolute, PATH_MAX, "%s/%s", listed->mount->real, listed->name);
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
  if (follow_link && host_realpath(absolute, real) != NULL) return true;
  char *slash = strrchr(absolute, '/');
  *slash = '\0';
  bool found = host_realpath(slash == absolute ? "/" : absolute, real) != NULL;
  *slash = '/';
  if (!found) return false;
  errno = ENAMETOOLONG;
  if (strlen(real) + strlen(slash) >= PATH_MAX) return false;
  tidy(strcat(real, slash));
  return true;
}

bool find_real_path(int folder, const char *path, char real[PATH_MAX]) {
  char absolute[PATH_MAX];
  return make_absolute(folder, path, absolute) && resolve(absolute, false, real);
}

bool is_programs_name(const char *name) {
  return strcmp(name, ".") && strcmp(name, "..") && strncmp(name, RESERVED_PREFIX, strlen(RESERVED_PREFIX));
}

static void find_mount(struct mount *mount) {
  char absolute[PATH_MAX];
  bool writable = mount->kind == PLAIN || mount->kind == ENCRYPTED;
  if (!make_absolute(AT_FDCWD, mount->path, absolute) ||
      (writable && make_folders(mount->path, mount->kind == PLAIN ? 0777 : 0700)) ||
      (mount->real = host_realpath(mount->path, NULL)) == NULL) {
    refuse("The mount %s cannot be used: %s. Put it there, or start in the folder that has it. [GEN520]",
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
        refuse("The mounts %s and %s overlap here. Give each a folder of its own. [GEN520]", other->path,
               mount->path);
      }
    }
  }
}

void protect_mounts(void) {
  for (int i = 0; i < policy.mount_count; i++) protecting |= is_protected(&policy.mounts[i]);
}

static _Thread_local bool bypassing;

void bypass_mounts(bool on) { bypassing = on; }

/* Backwards, since the temporary folder comes after the mounts and may lie in one. */
static const struct mount *mount_at(const char *path, const char **name) {
  for (int i = policy.mount_count - 1; i >= 0; i--) {
    const struct mount *mount = &policy.mounts[i];
    *name = below(mount->real, path);
    if (*name == NULL) *name = below(mount->absolute, path);
    if (*name != NULL && is_protected(mount)) return mount;
  }
  return NULL;
}

int locate(int folder, const char *path, bool follow_link, struct place *place) {
  place->mount = NULL;
  if (!protecting || bypassing || path == NULL || *path == '\0') return 0;
  char absolute[PATH_MAX], spelled[PATH_MAX];
  if (!make_absolute(folder, path, absolute)) return -1;
  tidy(strcpy(spelled, absolute));
  const char *meant_name;
  const struct mount *meant = mount_at(spelled, &meant_name);
  /* A listing is asked by the name that the program gave, since the host's folders may be gone. */
  if (meant != NULL && meant->kind == TRUSTED) {
    int length = snprintf(place->path, PATH_MAX, "%s%s%s", meant->real, *meant_name == '\0' ? "" : "/", meant_name);
    if (length >= PATH_MAX) return failure(ENAMETOOLONG);
  } else if (!resolve(absolute, follow_link, place->path)) {
    return -1;
  }
  place->mount = mount_at(place->path, &place->name);
  if (meant != NULL && *meant_name != '\0' && (place->mount != meant || strcmp(place->name, meant_name) != 0)) {
    return failure(E_DAMAGED);
  }
  if (place->mount == NULL || place->mount->kind == TRUSTED) return 0;
  return strncmp(basename(place->name), RESERVED_PREFIX, strlen(RESERVED_PREFIX)) == 0 ? failure(E_NOT_HERE) : 0;
}
