#include "policy.h"

#include <stdlib.h>
#include <string.h>

#include "integrity.h"
#include "mounts/listing.h"
#include "mounts/trusted_file.h"
#include "refuse.h"

struct policy policy;

static struct mount *add_mount(enum mount_kind kind, const char *path) {
  if (policy.mount_count == MOST_MOUNTS - 1) refuse("jail.txt has too many mounts. [GEN504]");
  policy.mounts[policy.mount_count] = (struct mount){.kind = kind, .number = policy.mount_count, .path = path, .claim = -1};
  return &policy.mounts[policy.mount_count++];
}

static bool is(const char *word, const char *expected) { return strcmp(word, expected) == 0; }

void read_policy(const char *folder) {
  char *rest = read_text(folder, "runtime/genet/jail.txt");
  struct mount *last = NULL;
  for (char *value; (value = strsep(&rest, "\n")) != NULL && *value != '\0';) {
    const char *word = strsep(&value, " ");
    if (value == NULL) refuse("jail.txt is damaged. [GEN504]");
    if (is(word, "backend")) {
      policy.backend = is(value, "process") ? PROCESS : is(value, "sgx") ? SGX : GRAMINE_DIRECT;
    } else if (is(word, "insecure")) {
      policy.insecure_partial_jail |= is(value, "partial-jail");
    } else if (is(word, "uses")) {
      policy.seals |= is(value, "sealing");
      policy.uses_temporary_files |= is(value, "temporary-files");
    } else if (is(word, "key-file")) {
      policy.insecure_key_file = value;
    } else if (is(word, "signer")) {
      policy.signer = value;
    } else if (is(word, "mrsigner")) {
      policy.mrsigner = value;
    } else if (is(word, "product")) {
      policy.product = (uint16_t)atoi(value);
    } else if (is(word, "security")) {
      policy.security_version = (uint16_t)atoi(value);
    } else if (is(word, "oldest")) {
      policy.oldest_security_version = (uint16_t)atoi(value);
    } else if (is(word, "plain")) {
      last = add_mount(PLAIN, value);
    } else if (is(word, "read-only")) {
      last = add_mount(READ_ONLY, value);
    } else if (is(word, "trusted")) {
      last = add_mount(TRUSTED, value);
      listing_read(last, read_text(folder, formatted("runtime/genet/listing-%d.txt", policy.mount_count - 1)));
    } else if (is(word, "encrypted")) {
      last = add_mount(ENCRYPTED, value);
    } else if (is(word, "key") && last != NULL) {
      last->key_name = value;
    } else if (is(word, "former-key") && last != NULL) {
      last->moves = true;
      last->former_key_name = is(value, "(sealed)") ? NULL : value;
    } else if (is(word, "file") && last != NULL) {
      const char *digest = strsep(&value, " ");
      trusted_add(last, value == NULL ? "" : value, digest);
    }
  }
}
