#include "sealing.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "folders.h"
#include "policy.h"
#include "refuse.h"
#include "sgx.h"
#include "sha256.h"

#define MAGIC "genet-sealing-key 1\n"

struct key_file {
  char magic[sizeof MAGIC - 1];
  uint8_t key[KEY_BYTES];
};

uint8_t product_key[KEY_BYTES];

/* Without SGX, by security version and purpose. */
static uint8_t (*own_keys)[FOR_FILES][KEY_BYTES];

/* It appears whole, by a link. If another enclave's came first, both use that. */
static int create_key_file(const char *file) {
  struct key_file contents;
  memcpy(contents.magic, MAGIC, sizeof contents.magic);
  fill_randomly(contents.key, KEY_BYTES);
  const char *folder = dirname(formatted("%s", file));
  char *draft = formatted("%s.XXXXXX", file);
  int fd = make_folders(folder, 0700) ? -1 : mkstemp(draft);
  if (fd < 0) return -1;
  int failed = write(fd, &contents, sizeof contents) != sizeof contents || fsync(fd) ||
               (link(draft, file) && errno != EEXIST);
  int cause = errno;
  explicit_bzero(&contents, sizeof contents);
  close(fd);
  unlink(draft);
  sync_folder(folder);
  errno = cause;
  return -failed;
}

void load_product_key(const char *file) {
  int fd = access(file, F_OK) && create_key_file(file) ? -1 : open(file, O_RDONLY | O_NONBLOCK);
  if (fd < 0) {
    refuse("The sealing key %s cannot be used: %s. Name another file with -Dgenet.sealingKey. [GEN525]",
           file, strerror(errno));
  }
  struct key_file contents;
  if (read(fd, &contents, sizeof contents) != sizeof contents ||
      memcmp(contents.magic, MAGIC, sizeof contents.magic) != 0) {
    refuse("%s is no sealing key. Restore it, or name another file with -Dgenet.sealingKey. [GEN525]", file);
  }
  close(fd);
  const char *identity = formatted("%s %u", policy.signer, policy.product);
  hmac_sha256(contents.key, identity, strlen(identity), product_key);
  explicit_bzero(&contents, sizeof contents);
}

struct key_request current_key_request(void) {
  struct key_request request = {.source = policy.backend == SGX ? FROM_CPU : FROM_FILE,
                                .security_version = policy.security_version};
  if (policy.backend == SGX) sgx_cpu_version(request.cpu_version);
  return request;
}

static void derive(const uint8_t root[KEY_BYTES], enum key_purpose purpose, const struct key_request *request,
                   uint8_t key[KEY_BYTES]) {
  uint8_t context[1 + sizeof *request] = {(uint8_t)purpose};
  memcpy(context + 1, request, sizeof *request);
  hmac_sha256(root, context, sizeof context, key);
}

void forget_later_keys(void) {
  if (!policy.seals || policy.backend == SGX) return;
  own_keys = zeroed((policy.security_version + 1u) * sizeof *own_keys);
  for (int version = policy.oldest_security_version; version <= policy.security_version; version++) {
    struct key_request request = {.source = FROM_FILE, .security_version = (uint16_t)version};
    for (int purpose = FOR_DATA; purpose <= FOR_FILES; purpose++) {
      derive(product_key, purpose, &request, own_keys[version][purpose - FOR_DATA]);
    }
  }
  explicit_bzero(product_key, KEY_BYTES);
}

const char *derive_sealing_key(enum key_purpose purpose, const struct key_request *untrusted,
                               uint8_t key[KEY_BYTES]) {
  if (!policy.seals) return "the build saw no use of sealing. Call dev.genet.Sealing directly [GEN526]";
  if (untrusted->source != (policy.backend == SGX ? FROM_CPU : FROM_FILE)) {
    return "its key has another source, such as another <Backend>. Open it as it was made [GEN524]";
  }
  if (untrusted->security_version > policy.security_version) {
    return "a later security version has sealed it. Use that version, or a later one [GEN524]";
  }
  if (untrusted->security_version < policy.oldest_security_version) {
    return "a security version before <Version oldest> has sealed it. If you trust it, lower oldest [GEN523]";
  }
  if (policy.backend != SGX) {
    struct key_request usual = {.source = FROM_FILE, .security_version = untrusted->security_version};
    if (memcmp(untrusted, &usual, sizeof usual) != 0) return "its record of the key was changed. Restore it [GEN524]";
    memcpy(key, own_keys[usual.security_version][purpose - FOR_DATA], KEY_BYTES);
    return NULL;
  }
  uint8_t from_cpu[KEY_BYTES] = {0};
  if (!sgx_sealing_key(untrusted->security_version, untrusted->cpu_version, from_cpu)) {
    return "the CPU refuses its key. Use the machine that sealed it, with microcode no older [GEN524]";
  }
  derive(from_cpu, purpose, untrusted, key);
  explicit_bzero(from_cpu, sizeof from_cpu);
  return NULL;
}
