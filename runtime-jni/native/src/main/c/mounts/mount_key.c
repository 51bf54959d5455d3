#include "mount_key.h"

#include <dirent.h>
#include <string.h>
#include <sys/file.h>

#include "../folders.h"
#include "../gramine.h"
#include "../refuse.h"
#include "../sealing.h"
#include "../sha256.h"
#include "companion.h"
#include "host.h"
#include "place.h"
#include "rekey.h"

#define KEY_FILE RESERVED_PREFIX "key"
#define MAGIC "genetmk"
#define WRAPPING "genet mount key 1"
#define INSIDE_EARLIER "/genet/earlier"

enum { OWN_FILES, GRAMINE_FILES };
enum { GRAMINE_KEY_BYTES = 16, PAUSE_MICROS = 20000, PAUSES_FOR_A_REPLICA = 250 };

/* The formats. In the first the files are under the mount's key itself, which outlasts versions. */
enum { UNVERSIONED = 1, VERSIONED };

/* Both formats have one length, so that one write within a sector replaces either. */
struct wrapped_key {
  struct wrapping {
    char magic[7];
    uint8_t format;
    uint16_t file_format;
    uint16_t earlier_format; /* not 0 while some files may be under an earlier key */
    struct key_request request;
    union {
      uint8_t path_digest[SHA256_BYTES];
      struct {
        uint8_t short_path_digest[12];
        struct key_request earlier_request;
      };
    };
  } by;
  struct seal seal;
  uint8_t key[KEY_BYTES];
};

static _Noreturn void refuse_mount(const struct mount *mount, const char *reason) {
  refuse("The encrypted mount %s cannot be opened: %s.", mount->path, reason);
}

static _Noreturn void refuse_key_file(const struct mount *mount) {
  refuse_mount(mount, formatted(KEY_FILE " cannot be used (%s). Check the folder [GEN401]", strerror(errno)));
}

/* A provisioned key is the same for every version. */
static struct wrapping current_wrapping(const struct mount *mount) {
  struct wrapping by = {.format = UNVERSIONED,
                        .file_format = policy.backend == PROCESS ? OWN_FILES : GRAMINE_FILES,
                        .request = {.source = FROM_OWNER}};
  memcpy(by.magic, MAGIC, sizeof by.magic);
  sha256_finish(sha256_start(), mount->path, strlen(mount->path), by.path_digest);
  if (mount->key_name == NULL) {
    by.format = VERSIONED;
    by.request = current_key_request();
    by.earlier_request = (struct key_request){0};
  }
  return by;
}

/* Whether an earlier version could have the files' key. */
static bool is_outdated(const struct wrapping *by) {
  return by->request.security_version < policy.security_version ||
         (by->format == UNVERSIONED && policy.security_version > 0);
}

static void wrapping_key(const struct mount *mount, const uint8_t *provisioned,
                         const struct wrapping *by, uint8_t key[KEY_BYTES]) {
  const char *obstacle = NULL;
  if (provisioned == NULL) {
    obstacle = derive_sealing_key(FOR_MOUNTS, &by->request, key);
  } else if (by->request.source != FROM_OWNER) {
    obstacle = "it was made with a sealed key. Remove the rule's key attribute [GEN521]";
  } else {
    hmac_sha256(provisioned, WRAPPING, strlen(WRAPPING), key);
  }
  if (obstacle != NULL) refuse_mount(mount, obstacle);
}

/* A crash leaves the old contents or the new. */
static void store(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key wrapped, int fd) {
  if (fd < 0) refuse_key_file(mount);
  uint8_t key[KEY_BYTES];
  wrapping_key(mount, provisioned, &wrapped.by, key);
  fill_randomly(wrapped.seal.nonce, sizeof wrapped.seal.nonce);
  aead_seal(key, &wrapped.seal, &wrapped.by, sizeof wrapped.by, wrapped.key, KEY_BYTES);
  explicit_bzero(key, sizeof key);
  if (host_write(fd, &wrapped, sizeof wrapped, 0) || host_sync(fd)) refuse_key_file(mount);
  host_close(fd);
}

static void unwrap(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key *untrusted) {
  struct wrapping now = current_wrapping(mount);
  if (memcmp(untrusted->by.magic, now.magic, sizeof now.magic) != 0 || untrusted->by.format < UNVERSIONED ||
      untrusted->by.format > VERSIONED) {
    refuse_mount(mount, KEY_FILE " is damaged, or a later Genet wrote it. Restore it, or upgrade [GEN521]");
  }
  if (untrusted->by.file_format != now.file_format) {
    refuse_mount(mount, "Gramine and the process back end encrypt differently. Use its <Backend> [GEN521]");
  }
  if (memcmp(untrusted->by.short_path_digest, now.short_path_digest, sizeof now.short_path_digest) != 0) {
    refuse_mount(mount, "it was made for a <Mount> of another path. Spell the path as it was [GEN521]");
  }
  uint8_t key[KEY_BYTES];
  wrapping_key(mount, provisioned, &untrusted->by, key);
  if (!aead_open(key, &untrusted->seal, &untrusted->by, sizeof now, untrusted->key, KEY_BYTES)) {
    refuse_mount(mount, provisioned != NULL
                            ? "it was made with another key, or " KEY_FILE " was changed. Restore both [GEN521]"
                            : "another signer, product or machine has sealed it, or " KEY_FILE
                              " was changed. Open it as it was made [GEN521]");
  }
  explicit_bzero(key, sizeof key);
}

static bool holds_files(const struct mount *mount, const char *folder) {
  DIR *entries = opendir(folder);
  if (entries == NULL) refuse_key_file(mount);
  bool found = false;
  for (struct dirent *entry; !found && (entry = readdir(entries)) != NULL;) {
    found = is_programs_name(entry->d_name) && strcmp(entry->d_name, "lost+found") != 0;
  }
  closedir(entries);
  return found;
}

/* Returns false if another enclave was first. Gramine has no link to make the file appear whole. */
static bool create(const struct mount *mount, const uint8_t *provisioned, const char *folder, const char *file,
                   struct wrapped_key *opened) {
  bool occupied = holds_files(mount, folder);
  if (occupied && access(file, F_OK) == 0) return false;
  if (occupied) {
    refuse_mount(mount, "it has files but no " KEY_FILE ". Restore that, or name an empty folder [GEN521]");
  }
  int fd = host_open(AT_FDCWD, file, O_WRONLY | O_CREAT | O_EXCL, 0644);
  if (fd < 0 && errno == EEXIST) return false;
  opened->by = current_wrapping(mount);
  fill_randomly(opened->key, KEY_BYTES);
  store(mount, provisioned, *opened, fd);
  sync_folder(folder);
  return true;
}

static void load(const struct mount *mount, const uint8_t *provisioned, const char *folder, const char *file,
                 struct wrapped_key *opened) {
  for (int pauses = 0;; pauses++) {
    int fd = host_open(AT_FDCWD, file, O_RDONLY | O_NONBLOCK, 0);
    if (fd < 0 && errno != ENOENT) refuse_key_file(mount);
    if (fd < 0 && create(mount, provisioned, folder, file, opened)) return;
    struct {
      struct wrapped_key wrapped;
      char beyond;
    } found;
    long length = fd < 0 ? 0 : syscall(SYS_pread64, fd, &found, sizeof found.wrapped + 1, 0L);
    host_close(fd);
    if (length == sizeof found.wrapped) {
      *opened = found.wrapped;
      return unwrap(mount, provisioned, opened);
    }
    if (length != 0 || pauses > 2 * PAUSES_FOR_A_REPLICA) refuse_mount(mount, KEY_FILE " is damaged. Restore it"
                                                                              " [GEN521]");
    /* Its maker is about to fill it, or was killed before it could. */
    if (pauses == PAUSES_FOR_A_REPLICA && !holds_files(mount, folder)) syscall(SYS_unlinkat, AT_FDCWD, file, 0);
    usleep(PAUSE_MICROS);
  }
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

/* Gives the mount the key that its key file names, and brings under it the files that have another. */
static void adopt(struct mount *mount, struct wrapped_key *opened, const char *file) {
  int number = (int)(mount - policy.mounts);
  use_key(mount, formatted("mount%d", number), opened->key, opened->by.format, &opened->by.request);
  if (opened->by.earlier_format == 0) return;
  struct mount earlier = *mount;
  const char *name = formatted("earlier%d", number);
  if (policy.backend != PROCESS) earlier.real = formatted(INSIDE_EARLIER "/%d", number);
  use_key(&earlier, name, opened->key, opened->by.earlier_format, &opened->by.earlier_request);
  const char *obstacle = rekey_files(&earlier, mount);
  if (obstacle != NULL) refuse_mount(mount, obstacle);
  fill_randomly(earlier.key, KEY_BYTES);
  if (policy.backend != PROCESS) give_to_gramine(&earlier, name);
  opened->by.earlier_format = 0;
  opened->by.earlier_request = (struct key_request){0};
  store(mount, NULL, *opened, host_open(AT_FDCWD, file, O_WRONLY, 0));
}

void unlock_mount(struct mount *mount, const uint8_t *provisioned) {
  const char *folder =
      policy.backend == PROCESS ? mount->real : formatted(INSIDE_KEYS "/%d", (int)(mount - policy.mounts));
  const char *file = formatted("%s/" KEY_FILE, folder);
  struct wrapped_key opened;
  load(mount, provisioned, folder, file, &opened);
  adopt(mount, &opened, file);
  if (provisioned == NULL && is_outdated(&opened.by)) {
    struct wrapping earlier = opened.by;
    opened.by = current_wrapping(mount);
    opened.by.earlier_format = earlier.format;
    opened.by.earlier_request = earlier.request;
    store(mount, NULL, opened, host_open(AT_FDCWD, file, O_WRONLY, 0));
    adopt(mount, &opened, file);
  }
  explicit_bzero(&opened, sizeof opened);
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
static bool try_claim(int folder) {
  if (flock(folder, LOCK_SH | LOCK_NB)) return errno != EWOULDBLOCK;
  return !awaits_new_key(folder) || flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/* A folder's descriptor would lead out of Gramine's jail, so a process outside holds the lock. */
static void hand_over_claim(struct mount *mount) {
  if (fork_companion(mount->claim) == IN_COMPANION) {
    await_enclaves_end();
    _exit(0);
  }
  host_close(mount->claim);
}

void claim_sealed_mounts(void) {
  for (struct mount *mount = policy.mounts; mount < policy.mounts + policy.mount_count; mount++) {
    if (!is_sealed(mount)) continue;
    mount->claim = host_open(AT_FDCWD, mount->real, O_RDONLY | O_DIRECTORY, 0);
    if (mount->claim < 0) refuse_key_file(mount);
    for (int pauses = 0; !try_claim(mount->claim); pauses++) {
      flock(mount->claim, LOCK_UN);
      if (pauses == PAUSES_FOR_A_REPLICA) {
        refuse_mount(mount, "a new security version must encrypt it anew, and another enclave has it open. "
                            "Start again when that one has ended [GEN522]");
      }
      usleep(PAUSE_MICROS);
    }
    if (policy.backend != PROCESS) hand_over_claim(mount);
  }
}

void unlock_sealed_mounts(void) {
  forget_later_keys();
  for (struct mount *mount = policy.mounts; mount < policy.mounts + policy.mount_count; mount++) {
    if (!is_sealed(mount)) continue;
    unlock_mount(mount, NULL);
    if (mount->claim >= 0) flock(mount->claim, LOCK_SH);
  }
}

struct mount *first_locked_mount(void) {
  for (struct mount *mount = policy.mounts; mount < policy.mounts + policy.mount_count; mount++) {
    if (mount->kind == ENCRYPTED && !mount->unlocked) return mount;
  }
  return NULL;
}
