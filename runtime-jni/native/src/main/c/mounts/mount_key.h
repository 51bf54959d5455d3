/* An encrypted mount's own key, which lies wrapped in its folder. */
#ifndef GENET_MOUNT_KEY_H
#define GENET_MOUNT_KEY_H

#include "../policy.h"

/*
 * Locks the sealed mounts' folders, so that none gets a new key while another enclave uses it.
 * Gramine's locks do not reach the host, so this happens outside it.
 */
void claim_sealed_mounts(void);

/* Also encrypts anew what an earlier security version has written. */
void unlock_sealed_mounts(void);

/* NULL once all have their keys. */
struct mount *first_locked_mount(void);

/* Unwraps its key, or makes one for an empty folder. `provisioned` is NULL for a sealed mount. */
void unlock_mount(struct mount *mount, const uint8_t *provisioned);

#endif
