/* Finds the mount that a path leads to. */
#ifndef GENET_PLACE_H
#define GENET_PLACE_H

#include <limits.h>
#include <stdbool.h>

#include "../policy.h"

/* On an encrypted mount, names that start so are Genet's own. */
#define RESERVED_PREFIX ".genet-"

struct place {
  const struct mount *mount; /* NULL unless it is trusted, encrypted or temporary */
  const char *name;          /* within the mount */
  char path[PATH_MAX];
};

/* Finds each mount's folder, and makes the missing ones that may be written. */
void find_mounts(void);

/* From here on, places have mounts. */
void protect_mounts(void);

/* While this is on, the calling thread's paths lead to the host's own files, as they did before. */
void bypass_mounts(bool on);

/* Returns the rest of the path, or NULL if it is not below the root. */
const char *below(const char *root, const char *path);

/* Follows all links but a last one. */
bool find_real_path(int folder, const char *path, char real[PATH_MAX]);

/* For a name in an encrypted mount's folder: whether it is neither dots nor Genet's own. */
bool is_programs_name(const char *name);

/* Fails for a reserved name, and where a link leads away from a name in an encrypted mount. */
int locate(int folder, const char *path, bool follow_link, struct place *place);

/* Whether it is Genet that checks or encrypts files there, and not Gramine. */
static inline bool is_ours(const struct place *place) {
  return place->mount != NULL && policy.backend == PROCESS;
}

#endif
