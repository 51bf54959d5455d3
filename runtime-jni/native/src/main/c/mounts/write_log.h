/*
 * The writes to an encrypted file since its last change of pages, as a chain of records at its end.
 * A record costs one write to the host, where a change of pages costs seven or more.
 */
#ifndef GENET_WRITE_LOG_H
#define GENET_WRITE_LOG_H

#include "../aead.h"

enum { LONGEST_LOGGED_WRITE = 1 << 20 };

struct write_log {
  int fd;
  const uint8_t *key;
  uint64_t start, end; /* in the host's file */
  uint8_t last_tag[16];
};

typedef int replay_function(void *context, uint64_t at, const void *bytes, size_t length);

/* No record of a log with another identity fits into this one. */
struct write_log log_at(int fd, const uint8_t *key, uint64_t start, uint64_t identity);

/* The seal brings a fresh nonce. */
int log_append(struct write_log *log, struct seal seal, uint64_t at, const void *bytes, size_t length);

/* Goes on to the first record that is not authentic, as one is that a kill has torn. */
int log_replay(struct write_log *log, replay_function *replay, void *context);

#endif
