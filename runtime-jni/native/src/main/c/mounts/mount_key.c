#include "mount_key.h"

#include <string.h>
#include <sys/file.h>

#include "../refuse.h"
#include "companion.h"
#include "host.h"
#include "key_file.h"
#include "rekey.h"

#define INSIDE_EARLIER "/genet/earlier"
#define IN_USE \
  "it must be encrypted anew, and another enclave has it open. Start again when that one has ended [GEN522]"
#define UNFINISHED \
  "its move to a new key is unfinished. Start the build that has formerKey or formerlySealed for it [GEN522]"

enum { GRAMINE_KEY_BYTES = 16 };

/* Whether an earlier version could have the files' key. */
static bool is_outdated(const struct wrapping *by) {
  return by->request.security_version < policy.security_version ||
         (by->format == UNVERSIONED && policy.security_version > 0);
}

static void give_to_gramine(const struct mount *mount, const char *name) {
  int fd = host_open(AT_FDCWD, formatted("/dev/attestation/keys/%s", name), O_WRONLY, 0);
  if (write(fd, mount->key, GRAMINE_KEY_BYTES) != GRAMINE_KEY_BYTES || close(fd)) {
    refuse_mount(mount, "Gramine does not take its key. Use Gramine 1.9 [GEN540]");
  }
}

/*
 * The files' key is derived, and stored nowhere. So no .genet-key that the host puts back leads an
 * earlier version to it, or a later one away from it.
 */
static void use_key(struct mount *mount, const char *name, const uint8_t own[KEY_BYTES], int format,
                    const struct key_request *request) {
  uint8_t of_version[KEY_BYTES];
  const char *obstacle = mount->key_name == NULL ? derive_sealing_key(FOR_FILES, request, of_version) : NULL;
  if (obstacle != NULL) refuse_mount(mount, obstacle);
  memcpy(mount->key, own, KEY_BYTES);
  if (format == VERSIONED) hmac_sha256(of_version, own, KEY_BYTES, mount->key);
  explicit_bzero(of_version, sizeof of_version);
  if (policy.backend != PROCESS) give_to_gramine(mount, name);
  mount->unlocked = true;
}

/* Brings the files that have the key of `former`, a copy of the mount, under the mount's own. */
static void bring_over(struct mount former, const uint8_t own[KEY_BYTES], int format,
                       const struct key_request *request, const struct mount *mount) {
  const char *name = formatted("earlier%d", mount->number);
  if (policy.backend != PROCESS) former.real = formatted(INSIDE_EARLIER "/%d", mount->number);
  use_key(&former, name, own, format, request);
  const char *obstacle = rekey_files(&former, mount);
  if (obstacle != NULL) refuse_mount(mount, obstacle);
  fill_randomly(former.key, KEY_BYTES);
  if (policy.backend != PROCESS) give_to_gramine(&former, name);
}

static void use_own_key(struct mount *mount, const struct wrapped_key *opened) {
  use_key(mount, formatted("mount%d", mount->number), opened->key, opened->by.format, &opened->by.request);
}

/* Gives a sealed mount the key that its key file names, and brings under it the files that have another. */
static void adopt(struct mount *mount, struct wrapped_key *opened) {
  use_own_key(mount, opened);
  if (opened->by.earlier_format == 0) return;
  bring_over(*mount, opened->key, opened->by.earlier_format, &opened->by.earlier_request, mount);
  opened->by.earlier_format = 0;
  opened->by.earlier_request = (struct key_request){0};
  key_file_store(mount, NULL, *opened, OWN_KEY);
}

static void unlock_sealed(struct mount *mount) {
  struct wrapped_key opened = key_file_load(mount, NULL);
  key_file_unwrap(mount, NULL, &opened);
  adopt(mount, &opened);
  if (is_outdated(&opened.by)) {
    struct wrapping earlier = opened.by;
    opened.by = current_wrapping(mount);
    opened.by.earlier_format = earlier.format;
    opened.by.earlier_request = earlier.request;
    key_file_store(mount, NULL, opened, OWN_KEY);
    adopt(mount, &opened);
  }
  explicit_bzero(&opened, sizeof opened);
}

/*
 * The files get a new key too, since the former key and an old .genet-key give the old one. That is
 * stored behind the new one, until the last file has moved.
 */
static void move(struct mount *mount, const uint8_t *provisioned, const uint8_t *formerly) {
  struct mount former = *mount;
  former.key_name = mount->former_key_name;
  struct wrapped_key own = key_file_load(mount, provisioned);
  bool has_begun = key_file_opens(mount, provisioned, own);
  struct wrapped_key old = has_begun ? key_file_load_former(mount) : own;
  key_file_unwrap(&former, formerly, &old);
  if (has_begun) {
    key_file_unwrap(mount, provisioned, &own);
  } else {
    if (formerly == NULL) {
      adopt(&former, &old);
    } else if (old.by.earlier_format != 0) {
      refuse_mount(mount, UNFINISHED);
    }
    key_file_store(&former, formerly, old, FORMER_KEY);
    own.by = current_wrapping(mount);
    own.by.earlier_format = old.by.format;
    fill_randomly(own.key, KEY_BYTES);
    key_file_store(mount, provisioned, own, OWN_KEY);
  }
  use_own_key(mount, &own);
  bring_over(former, old.key, old.by.format, &old.by.request, mount);
  own.by.earlier_format = 0;
  key_file_store(mount, provisioned, own, OWN_KEY);
  key_file_drop_former(mount);
  explicit_bzero(&own, sizeof own);
  explicit_bzero(&old, sizeof old);
  explicit_bzero(&former, sizeof former);
}

static bool must_move(const struct mount *mount, const uint8_t *provisioned) {
  struct wrapped_key found = key_file_load(mount, provisioned);
  return mount->moves && (!key_file_opens(mount, provisioned, found) || found.by.earlier_format != 0);
}

/* Returns false if a replica has made the move meanwhile. Under Gramine the lock is held already. */
static bool claim_for_move(struct mount *mount, const uint8_t *provisioned) {
  for (int pauses = 0; must_move(mount, provisioned); pauses++) {
    if (policy.backend != PROCESS || flock(mount->claim, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
      return must_move(mount, provisioned);
    }
    if (pauses == PAUSES_FOR_A_REPLICA) refuse_mount(mount, IN_USE);
    flock(mount->claim, LOCK_UN);
    usleep(PAUSE_MICROS);
    flock(mount->claim, LOCK_SH);
  }
  return false;
}

static void unlock_provisioned(struct mount *mount, const uint8_t *provisioned, const uint8_t *formerly) {
  if (claim_for_move(mount, provisioned)) move(mount, provisioned, formerly);
  struct wrapped_key opened = key_file_load(mount, provisioned);
  key_file_unwrap(mount, provisioned, &opened);
  if (opened.by.earlier_format != 0) refuse_mount(mount, UNFINISHED);
  use_own_key(mount, &opened);
  explicit_bzero(&opened, sizeof opened);
  if (mount->claim >= 0) flock(mount->claim, LOCK_SH);
}

void offer_key(struct mount *mount, const uint8_t offered[KEY_BYTES]) {
  bypass_mounts(true);
  if (mount->awaits_former_key) {
    uint8_t provisioned[KEY_BYTES];
    memcpy(provisioned, mount->key, KEY_BYTES);
    unlock_provisioned(mount, provisioned, offered);
    explicit_bzero(provisioned, sizeof provisioned);
  } else if (mount->former_key_name != NULL && must_move(mount, offered)) {
    /* Only then, so that the owner can withdraw that key once the mount has moved. */
    mount->awaits_former_key = true;
    memcpy(mount->key, offered, KEY_BYTES);
  } else {
    unlock_provisioned(mount, offered, NULL);
  }
  bypass_mounts(false);
}

static bool is_sealed(const struct mount *mount) { return mount->kind == ENCRYPTED && mount->key_name == NULL; }

/* Only the choice of a lock depends on this, so the file need not be authentic. */
static bool awaits_new_key(int folder) {
  struct wrapping by;
  int fd = host_open(folder, KEY_FILE, O_RDONLY | O_NONBLOCK, 0);
  bool awaits = host_read(fd, &by, sizeof by, 0) == 0 && (by.earlier_format != 0 || is_outdated(&by));
  host_close(fd);
  return awaits;
}

/* Where a file system has no such locks, the folder is used without. */
static bool try_claim(const struct mount *mount) {
  int folder = mount->claim;
  if (flock(folder, LOCK_SH | LOCK_NB)) return errno != EWOULDBLOCK;
  /* Only its key shows whether a mount must move, and by then Gramine's enclave cannot lock. */
  bool changes = is_sealed(mount) ? awaits_new_key(folder) : mount->moves && policy.backend != PROCESS;
  return !changes || flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/* A folder's descriptor would lead out of Gramine's jail, so a process outside holds the lock. */
static void hand_over_claim(struct mount *mount) {
  if (fork_companion(mount->claim) == IN_COMPANION) {
    await_enclaves_end();
    _exit(0);
  }
  host_close(mount->claim);
  mount->claim = -1;
}

void claim_encrypted_mounts(void) {
  for (struct mount *mount = policy.mounts; mount < policy.mounts + policy.mount_count; mount++) {
    if (mount->kind != ENCRYPTED) continue;
    mount->claim = host_open(AT_FDCWD, mount->real, O_RDONLY | O_DIRECTORY, 0);
    if (mount->claim < 0) refuse_key_file(mount);
    for (int pauses = 0; !try_claim(mount); pauses++) {
      flock(mount->claim, LOCK_UN);
      if (pauses == PAUSES_FOR_A_REPLICA) refuse_mount(mount, IN_USE);
      usleep(PAUSE_MICROS);
    }
    if (policy.backend != PROCESS) hand_over_claim(mount);
  }
}

void unlock_sealed_mounts(void) {
  forget_later_keys();
  for (struct mount *mount = policy.mounts; mount < policy.mounts + policy.mount_count; mount++) {
    if (!is_sealed(mount)) continue;
    unlock_sealed(mount);
    if (mount->claim >= 0) flock(mount->claim, LOCK_SH);
  }
}

struct mount *first_locked_mount(void) {
  for (struct mount *mount = policy.mounts; mount < policy.mounts + policy.mount_count; mount++) {
    if (mount->kind == ENCRYPTED && !mount->unlocked) return mount;
  }
  return NULL;
}
