#include "write_log.h"

#include <string.h>

#include "host.h"

struct record {
  uint32_t length;
  struct seal seal;
  struct {
    uint64_t at;
    uint8_t bytes[LONGEST_LOGGED_WRITE];
  } secret;
};

struct link {
  uint8_t last_tag[16];
  uint32_t length;
};

/* Under files_lock. It takes memory only as far as it is used. */
static struct record record;

enum { HEAD = offsetof(struct record, secret) };

static size_t secret_length(void) { return sizeof record.secret.at + record.length; }

static struct link link_to(const struct write_log *log) {
  struct link link = {.length = record.length};
  memcpy(link.last_tag, log->last_tag, sizeof link.last_tag);
  return link;
}

static void step_over_record(struct write_log *log) {
  log->end += HEAD + secret_length();
  memcpy(log->last_tag, record.seal.tag, sizeof log->last_tag);
}

struct write_log log_at(int fd, const uint8_t *key, uint64_t start, uint64_t identity) {
  struct write_log log = {.fd = fd, .key = key, .start = start, .end = start};
  memcpy(log.last_tag, &identity, sizeof identity);
  return log;
}

int log_append(struct write_log *log, struct seal seal, uint64_t at, const void *bytes, size_t length) {
  record.length = (uint32_t)length;
  record.seal = seal;
  record.secret.at = at;
  memcpy(record.secret.bytes, bytes, length);
  struct link link = link_to(log);
  aead_seal(log->key, &record.seal, &link, sizeof link, &record.secret, secret_length());
  if (host_write(log->fd, &record, HEAD + secret_length(), log->end)) return -1;
  step_over_record(log);
  return 0;
}

static int read_record(const struct write_log *log) {
  if (host_read(log->fd, &record, HEAD, log->end)) return -1;
  if (record.length > LONGEST_LOGGED_WRITE) return failure(E_DAMAGED);
  if (host_read(log->fd, &record.secret, secret_length(), log->end + HEAD)) return -1;
  struct link link = link_to(log);
  bool authentic = aead_open(log->key, &record.seal, &link, sizeof link, &record.secret, secret_length());
  return authentic ? 0 : failure(E_DAMAGED);
}

int log_replay(struct write_log *log, replay_function *replay, void *context) {
  while (read_record(log) == 0) {
    if (replay(context, record.secret.at, record.secret.bytes, record.length)) return -1;
    step_over_record(log);
  }
  return errno == E_DAMAGED ? 0 : -1;
}
