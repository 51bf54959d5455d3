/* What the signed file runtime/genet/jail.txt grants. docs/formats.md describes it. */
#ifndef GENET_POLICY_H
#define GENET_POLICY_H

#include <stdbool.h>
#include <stdint.h>

#include "aead.h"

enum backend { PROCESS, GRAMINE_DIRECT, SGX };

enum mount_kind { PLAIN, READ_ONLY, TRUSTED, ENCRYPTED, TEMPORARY };

/* One more than the build allows, for the temporary files. */
enum { MOST_MOUNTS = 65 };

struct mount {
  enum mount_kind kind;
  int number;           /* its place among the rules */
  const char *path;     /* as the rule spells it */
  const char *key_name; /* the provisioned key of an encrypted mount, or NULL for a sealed one */
  bool moves;           /* whether it may still be under a former key */
  const char *former_key_name; /* NULL if that is the sealing key */
  bool awaits_former_key;      /* `key` then holds the provisioned one meanwhile */
  void *trusted_files;  /* a search tree of struct trusted_file */
  void *listing;        /* and one of struct listed */
  const char *absolute;
  const char *real; /* without links */
  bool unlocked;
  int claim; /* of an encrypted mount, a descriptor that holds a lock on its folder */
  uint8_t key[KEY_BYTES];
};

struct policy {
  enum backend backend;
  bool insecure_partial_jail;
  bool seals;
  bool uses_temporary_files;
  const char *insecure_key_file;
  const char *signer;
  const char *mrsigner; /* in hexadecimal, or NULL if the orders name none */
  uint16_t product;
  uint16_t security_version;
  uint16_t oldest_security_version; /* the oldest whose sealed data and mounts are accepted */
  int mount_count;
  struct mount mounts[MOST_MOUNTS];
};

extern struct policy policy;

void read_policy(const char *folder);

#endif
