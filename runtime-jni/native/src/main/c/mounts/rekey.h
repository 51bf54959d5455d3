/* Brings the files of an encrypted mount under a new key. */
#ifndef GENET_REKEY_H
#define GENET_REKEY_H

#include "../policy.h"

/*
 * `earlier` is the same folder under the old key. Each file is replaced as a whole, and those that
 * have the new key are passed over, so that a second attempt goes on where a kill ended the first.
 * Returns NULL, or what stands in the way.
 */
const char *rekey_files(const struct mount *earlier, const struct mount *mount);

#endif
