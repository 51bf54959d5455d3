/* Those of libc's functions that must know of kept files before the mounts see a path. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../mounts/interpose.h"
#include "../mounts/libc_listings.h"
#include "inside_gramine.h"
#include "kept.h"

/* HotSpot finds its home by resolving the path that its library was loaded from. */
static char *on_realpath(const char *path, char *target) {
  const char *name = name_of_kept(path);
  if (name == NULL) name = name_among_copies(path);
  if (name == NULL) find_kept(&path);
  char *real = name != NULL ? strdup(name) : mounted_realpath(path, NULL);
  if (real == NULL || target == NULL) return real;
  strcpy(target, real);
  free(real);
  return target;
}
INTERPOSE(on_realpath, realpath);
INTERPOSE(on_realpath, __realpath_chk);

static int on_dladdr(const void *address, Dl_info *info) {
  int found = dladdr1(address, info, NULL, 0);
  const char *name = found ? name_of_kept(info->dli_fname) : NULL;
  if (name != NULL) info->dli_fname = name;
  return found;
}
INTERPOSE(on_dladdr, dladdr);

static int on_access(const char *path, int mode) {
  find_kept(&path);
  return mounted_access(path, mode);
}
INTERPOSE(on_access, access);

static DIR *on_opendir(const char *path) {
  find_kept(&path);
  return mounted_opendir(path);
}
INTERPOSE(on_opendir, opendir);
