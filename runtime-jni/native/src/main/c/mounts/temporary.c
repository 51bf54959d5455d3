#include "temporary.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../policy.h"
#include "../refuse.h"
#include "companion.h"

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
  (void)status, (void)type, (void)place;
  remove(path);
  return 0;
}

/* The jailed process may be killed, and may not remove the folder itself. */
static _Noreturn void sweep_at_the_end(const char *path) {
  await_enclaves_end();
  nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  _exit(0);
}

void mount_temporary_folder(const char *path) {
  struct mount *mount = &policy.mounts[policy.mount_count++];
  *mount = (struct mount){
      .kind = TEMPORARY, .path = path, .absolute = path, .real = path, .unlocked = true};
  fill_randomly(mount->key, KEY_BYTES);
}

const char *make_temporary_folder(const char *parent) {
  char *real = policy.uses_temporary_files ? realpath(parent, NULL) : NULL;
  if (real == NULL) return NULL;
  uint64_t name[2];
  fill_randomly(name, sizeof name);
  char *path = formatted("%s/genet-files-%016" PRIx64 "%016" PRIx64, real, name[0], name[1]);
  /* The sweeper comes first, so that no kill can leave the folder behind. */
  if (fork_companion(-1) == IN_COMPANION) sweep_at_the_end(path);
  if (mkdir(path, S_IRWXU)) return NULL;
  mount_temporary_folder(path);
  return path;
}
