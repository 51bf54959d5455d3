#include "key_file.h"

#include <dirent.h>
#include <string.h>

#include "../folders.h"
#include "../gramine.h"
#include "../refuse.h"
#include "host.h"

#define MAGIC "genetmk"
#define WRAPPING "genet mount key 1"

enum { OWN_FILES, GRAMINE_FILES };

void refuse_mount(const struct mount *mount, const char *reason) {
  refuse("The encrypted mount %s cannot be opened: %s.", mount->path, reason);
}

void refuse_key_file(const struct mount *mount) {
  refuse_mount(mount, formatted(KEY_FILE " cannot be used (%s). Check the folder [GEN401]", strerror(errno)));
}

/* A provisioned key is the same for every version. */
struct wrapping current_wrapping(const struct mount *mount) {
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

static const char *folder_of(const struct mount *mount) {
  return policy.backend == PROCESS ? mount->real : formatted(INSIDE_KEYS "/%d", mount->number);
}

static const char *file_of(const struct mount *mount) { return formatted("%s/" KEY_FILE, folder_of(mount)); }

static void wrapping_key(const struct mount *mount, const uint8_t *provisioned,
                         const struct wrapping *by, uint8_t key[KEY_BYTES]) {
  const char *obstacle = NULL;
  if (provisioned == NULL) {
    obstacle = derive_sealing_key(FOR_MOUNTS, &by->request, key);
  } else if (by->request.source != FROM_OWNER) {
    obstacle = "it was made with a sealed key. Remove the rule's key attribute, or add formerlySealed=\"true\" [GEN521]";
  } else {
    hmac_sha256(provisioned, WRAPPING, strlen(WRAPPING), key);
  }
  if (obstacle != NULL) refuse_mount(mount, obstacle);
}

static void store(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key wrapped, int fd,
                  enum key_place place) {
  if (fd < 0) refuse_key_file(mount);
  uint8_t key[KEY_BYTES];
  wrapping_key(mount, provisioned, &wrapped.by, key);
  fill_randomly(wrapped.seal.nonce, sizeof wrapped.seal.nonce);
  aead_seal(key, &wrapped.seal, &wrapped.by, sizeof wrapped.by, wrapped.key, KEY_BYTES);
  explicit_bzero(key, sizeof key);
  if (host_write(fd, &wrapped, sizeof wrapped, place * sizeof wrapped) || host_sync(fd)) refuse_key_file(mount);
  host_close(fd);
}

void key_file_store(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key opened,
                    enum key_place place) {
  store(mount, provisioned, opened, host_open(AT_FDCWD, file_of(mount), O_WRONLY, 0), place);
}

void key_file_drop_former(const struct mount *mount) {
  int fd = host_open(AT_FDCWD, file_of(mount), O_WRONLY, 0);
  if (fd < 0 || syscall(SYS_ftruncate, fd, sizeof(struct wrapped_key)) || host_sync(fd)) refuse_key_file(mount);
  host_close(fd);
}

static bool decrypt(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key *untrusted) {
  uint8_t key[KEY_BYTES];
  wrapping_key(mount, provisioned, &untrusted->by, key);
  bool opened = aead_open(key, &untrusted->seal, &untrusted->by, sizeof untrusted->by, untrusted->key, KEY_BYTES);
  explicit_bzero(key, sizeof key);
  return opened;
}

bool key_file_opens(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key untrusted) {
  bool opens = untrusted.by.request.source == FROM_OWNER && decrypt(mount, provisioned, &untrusted);
  explicit_bzero(&untrusted, sizeof untrusted);
  return opens;
}

void key_file_unwrap(const struct mount *mount, const uint8_t *provisioned, struct wrapped_key *untrusted) {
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
  if (!decrypt(mount, provisioned, untrusted)) {
    refuse_mount(mount, provisioned != NULL
                            ? "it was made with another key, or " KEY_FILE " was changed. Restore both,"
                              " or name that key as the rule's formerKey [GEN521]"
                            : "another signer, product or machine has sealed it, or " KEY_FILE
                              " was changed. Open it as it was made [GEN521]");
  }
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

/* Does nothing if another enclave was first. Gramine has no link to make the file appear whole. */
static void create(const struct mount *mount, const uint8_t *provisioned, const char *folder, const char *file) {
  bool occupied = holds_files(mount, folder);
  if (occupied && access(file, F_OK) == 0) return;
  if (occupied) {
    refuse_mount(mount, "it has files but no " KEY_FILE ". Restore that, or name an empty folder [GEN521]");
  }
  int fd = host_open(AT_FDCWD, file, O_WRONLY | O_CREAT | O_EXCL, 0644);
  if (fd < 0 && errno == EEXIST) return;
  struct wrapped_key fresh = {.by = current_wrapping(mount)};
  fill_randomly(fresh.key, KEY_BYTES);
  store(mount, provisioned, fresh, fd, OWN_KEY);
  explicit_bzero(&fresh, sizeof fresh);
  sync_folder(folder);
}

struct wrapped_key key_file_load(const struct mount *mount, const uint8_t *provisioned) {
  const char *folder = folder_of(mount), *file = file_of(mount);
  for (int pauses = 0;; pauses++) {
    if (access(file, F_OK) && errno == ENOENT) create(mount, provisioned, folder, file);
    int fd = host_open(AT_FDCWD, file, O_RDONLY | O_NONBLOCK, 0);
    if (fd < 0 && errno != ENOENT) refuse_key_file(mount);
    struct wrapped_key found[3];
    long length = fd < 0 ? 0 : syscall(SYS_pread64, fd, found, sizeof found, 0L);
    host_close(fd);
    if (length == sizeof *found || length == 2 * sizeof *found) return *found;
    if (length != 0 || pauses > 2 * PAUSES_FOR_A_REPLICA) refuse_mount(mount, KEY_FILE " is damaged. Restore it"
                                                                              " [GEN521]");
    /* Its maker is about to fill it, or was killed before it could. */
    if (pauses == PAUSES_FOR_A_REPLICA && !holds_files(mount, folder)) syscall(SYS_unlinkat, AT_FDCWD, file, 0);
    usleep(PAUSE_MICROS);
  }
}

struct wrapped_key key_file_load_former(const struct mount *mount) {
  struct wrapped_key former;
  int fd = host_open(AT_FDCWD, file_of(mount), O_RDONLY | O_NONBLOCK, 0);
  if (host_read(fd, &former, sizeof former, sizeof former)) {
    refuse_mount(mount, KEY_FILE " is damaged. Restore it [GEN521]");
  }
  host_close(fd);
  return former;
}
