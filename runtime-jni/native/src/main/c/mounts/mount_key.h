/* Unlocks encrypted mounts, and moves them to new keys. */
#ifndef GENET_MOUNT_KEY_H
#define GENET_MOUNT_KEY_H

#include "../policy.h"

/*
 * Locks the encrypted mounts' folders, so that none gets a new key while another enclave uses it.
 * Gramine's locks do not reach the host, so this happens outside it.
 */
void claim_encrypted_mounts(void);

/* Also encrypts anew what an earlier security version has written. */
void unlock_sealed_mounts(void);

/* NULL once all have their keys. */
struct mount *first_locked_mount(void);

/*
 * Takes the provisioned key that a mount awaits. If the mount turns out to be under a former
 * provisioned key, it stays locked and awaits that one next.
 */
void offer_key(struct mount *mount, const uint8_t provisioned[KEY_BYTES]);

#endif
