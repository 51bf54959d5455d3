#include "mount_key.h"

#include <dirent.h>
#include <string.h>

#include "../folders.h"
#include "../gramine.h"
#include "../refuse.h"
#include "../sealing.h"
#include "../sha256.h"
#include "host.h"
#include "place.h"

#define KEY_FILE RESERVED_PREFIX "key"
#define MAGIC "genetmk\1"
#define WRAPPING "genet mount key 1"

enum { OWN_FILES, GRAMINE_FILES };
enum { GRAMINE_KEY_BYTES = 16, PAUSE_MICROS = 20000, PAUSES_FOR_A_REPLICA = 250 };

struct wrapped_key {
  struct wrapping {
    char magic[8];
    uint32_t file_format;
    struct key_request request;
    uint8_t path_digest[SHA256_BYTES];
  } by;
  struct seal seal;
  uint8_t key[KEY_BYTES];
};

static _Noreturn void refuse_mount(const struct mount *mount, const char *reason) {
  refuse("The encrypted mount %s cannot be opened: %s.", mount->path, reason);
}

static _Noreturn void refuse_key_file(const struct mount *mount) {
  refuse_mount(mount, formatted(KEY_FILE " cannot be used (%s). Check the folder", strerror(errno)));
}

static struct wrapping current_wrapping(const struct mount *mount) {
  struct wrapping by = {.file_format = policy.backend == PROCESS ? OWN_FILES : GRAMINE_FILES,
                        .request = {.source = FROM_OWNER}};
  memcpy(by.magic, MAGIC, sizeof by.magic);
  if (mount->key_name == NULL) by.request = current_key_request();
  sha256_finish(sha256_start(), mount->path, strlen(mount->path), by.path_digest);
  return by;
}

static void wrapping_key(const struct mount *mount, const uint8_t *provisioned,
                         const struct wrapping *by, uint8_t key[KEY_BYTES]) {
  const char *obstacle = NULL;
  if (provisioned == NULL) {
    obstacle = derive_sealing_key(FOR_MOUNTS, &by->request, key);
  } else if (by->request.source != FROM_OWNER) {
    obstacle = "it was made with a sealed key. Remove the rule's key attribute";
  } else {
    hmac_sha256(provisioned, WRAPPING, strlen(WRAPPING), key);
  }
  if (obstacle != NULL) refuse_mount(mount, obstacle);
}

/* One write within a sector, so that a crash leaves the old contents or the new. */
static void store(const struct mount *mount, const uint8_t *provisioned, int fd) {
  struct wrapped_key wrapped = {.by = current_wrapping(mount)};
  uint8_t key[KEY_BYTES];
  wrapping_key(mount, provisioned, &wrapped.by, key);
  memcpy(wrapped.key, mount->key, KEY_BYTES);
  fill_randomly(wrapped.seal.nonce, sizeof wrapped.seal.nonce);
  aead_seal(key, &wrapped.seal, &wrapped.by, sizeof wrapped.by, wrapped.key, KEY_BYTES);
  explicit_bzero(key, sizeof key);
  if (fd < 0 || host_write(fd, &wrapped, sizeof wrapped, 0) || host_sync(fd)) refuse_key_file(mount);
  host_close(fd);
}

static void unwrap(struct mount *mount, const uint8_t *provisioned, struct wrapped_key *untrusted) {
  struct wrapping now = current_wrapping(mount);
  if (memcmp(untrusted->by.magic, now.magic, sizeof now.magic) != 0) {
    refuse_mount(mount, KEY_FILE " is damaged, or a later Genet wrote it. Restore it, or upgrade");
  }
  if (untrusted->by.file_format != now.file_format) {
    refuse_mount(mount, "Gramine and the process back end encrypt differently. Use its <Backend>");
  }
  if (memcmp(untrusted->by.path_digest, now.path_digest, SHA256_BYTES) != 0) {
    refuse_mount(mount, "it was made for a <Mount> of another path. Spell the path as it was");
  }
  uint8_t key[KEY_BYTES];
  wrapping_key(mount, provisioned, &untrusted->by, key);
  if (!aead_open(key, &untrusted->seal, &untrusted->by, sizeof now, untrusted->key, KEY_BYTES)) {
    refuse_mount(mount, provisioned != NULL
                            ? "it was made with another key, or " KEY_FILE " was changed. Restore both"
                            : "another signer, product or machine has sealed it, or " KEY_FILE
                              " was changed. Open it as it was made");
  }
  explicit_bzero(key, sizeof key);
  memcpy(mount->key, untrusted->key, KEY_BYTES);
}

static bool holds_files(const struct mount *mount, const char *folder) {
  DIR *entries = opendir(folder);
  if (entries == NULL) refuse_key_file(mount);
  bool found = false;
  for (struct dirent *entry; !found && (entry = readdir(entries)) != NULL;) {
    const char *name = entry->d_name;
    found = strcmp(name, ".") && strcmp(name, "..") && strcmp(name, "lost+found") &&
            strncmp(name, RESERVED_PREFIX, strlen(RESERVED_PREFIX));
  }
  closedir(entries);
  return found;
}

/* Returns false if another enclave was first. Gramine has no link to make the file appear whole. */
static bool create(struct mount *mount, const uint8_t *provisioned, const char *folder, const char *file) {
  bool occupied = holds_files(mount, folder);
  if (occupied && access(file, F_OK) == 0) return false;
  if (occupied) {
    refuse_mount(mount, "it has files but no " KEY_FILE ". Restore that, or name an empty folder");
  }
  int fd = host_open(AT_FDCWD, file, O_WRONLY | O_CREAT | O_EXCL, 0644);
  if (fd < 0 && errno == EEXIST) return false;
  fill_randomly(mount->key, KEY_BYTES);
  store(mount, provisioned, fd);
  sync_folder(folder);
  return true;
}

static void load(struct mount *mount, const uint8_t *provisioned, const char *folder) {
  const char *file = formatted("%s/" KEY_FILE, folder);
  for (int pauses = 0;; pauses++) {
    int fd = host_open(AT_FDCWD, file, O_RDONLY | O_NONBLOCK, 0);
    if (fd < 0 && errno != ENOENT) refuse_key_file(mount);
    if (fd < 0 && create(mount, provisioned, folder, file)) return;
    struct {
      struct wrapped_key wrapped;
      char beyond;
    } found;
    long length = fd < 0 ? 0 : syscall(SYS_pread64, fd, &found, sizeof found.wrapped + 1, 0L);
    host_close(fd);
    if (length == sizeof found.wrapped) {
      unwrap(mount, provisioned, &found.wrapped);
      if (found.wrapped.by.request.security_version < current_wrapping(mount).request.security_version) {
        store(mount, provisioned, host_open(AT_FDCWD, file, O_WRONLY, 0));
      }
      return explicit_bzero(&found, sizeof found);
    }
    if (length != 0 || pauses > 2 * PAUSES_FOR_A_REPLICA) refuse_mount(mount, KEY_FILE " is damaged. Restore it");
    /* Its maker is about to fill it, or was killed before it could. */
    if (pauses == PAUSES_FOR_A_REPLICA && !holds_files(mount, folder)) syscall(SYS_unlinkat, AT_FDCWD, file, 0);
    usleep(PAUSE_MICROS);
  }
}

void unlock_mount(struct mount *mount, const uint8_t *provisioned) {
  int number = (int)(mount - policy.mounts);
  load(mount, provisioned, policy.backend == PROCESS ? mount->real : formatted(INSIDE_KEYS "/%d", number));
  if (policy.backend != PROCESS) {
    int fd = host_open(AT_FDCWD, formatted("/dev/attestation/keys/mount%d", number), O_WRONLY, 0);
    if (write(fd, mount->key, GRAMINE_KEY_BYTES) != GRAMINE_KEY_BYTES || close(fd)) {
      refuse_mount(mount, "Gramine does not take its key. Use Gramine 1.9");
    }
  }
  mount->unlocked = true;
}

void unlock_sealed_mounts(void) {
  for (struct mount *mount = policy.mounts; mount < policy.mounts + policy.mount_count; mount++) {
    if (mount->kind == ENCRYPTED && mount->key_name == NULL) unlock_mount(mount, NULL);
  }
}

struct mount *first_locked_mount(void) {
  for (struct mount *mount = policy.mounts; mount < policy.mounts + policy.mount_count; mount++) {
    if (mount->kind == ENCRYPTED && !mount->unlocked) return mount;
  }
  return NULL;
}
