#include "encrypted_file.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "../refuse.h"
#include "../sha256.h"
#include "arrays.h"
#include "host.h"

#define MAGIC "genetfs\2"

enum { PAGES_PER_NODE = 128, CHILDREN = 16, NAME_BYTES = 16, MOST_NODES_KEPT = 512 };

/* BUSY: there may be bytes after the last slot. SYNCED: writes must reach the disk in order. */
enum { BUSY = 1, SYNCED = 2, HAS_LOG = 4 };

/*
 * The log starts behind a hole into which the file can grow. A commit to a synced file waits for
 * the disk, so there it is put off for longer.
 */
enum { ROOM_TO_GROW = 4 << 20, FULL_LOG = 256 << 10, FULL_SYNCED_LOG = 4 << 20 };

struct __attribute__((packed)) state {
  uint64_t size;
  union {
    uint64_t journal_start;
    uint64_t log_identity; /* a file never has both */
  };
  uint32_t journal_entries;
  uint32_t flags;
  struct seal root;
  uint8_t names[2][NAME_BYTES];
};

struct header {
  char magic[8];
  uint8_t salt[16];
  struct seal seal;
  struct state state;
};

struct node {
  union {
    struct {
      struct seal pages[PAGES_PER_NODE];
      struct seal children[CHILDREN];
    };
    uint8_t bytes[PAGE];
  };
  uint32_t number;
  bool changed;
};

struct journal_entry {
  uint64_t slot;
  uint8_t bytes[PAGE];
};

struct encrypted_file {
  int fd;
  uint8_t key[KEY_BYTES];
  struct seal last; /* its nonce counts up from a random start */
  struct header header;
  struct write_log log;
  struct node **nodes; /* those loaded, by ascending numbers */
  uint32_t node_room, stored_nodes, loaded_nodes;
};

static uint32_t nodes_for(uint32_t pages) { return (pages + PAGES_PER_NODE - 1) / PAGES_PER_NODE; }
static uint64_t slots_for(uint64_t size) { return pages_in(size) + nodes_for(pages_in(size)); }
static uint64_t slot_of_node(uint32_t node) { return (uint64_t)node * (PAGES_PER_NODE + 1); }
static uint64_t slot_of_page(uint32_t page) { return page + page / PAGES_PER_NODE + 1; }
static uint64_t offset_of(uint64_t slot) { return sizeof(struct header) + slot * PAGE; }

static struct seal fresh_seal(struct encrypted_file *file) {
  for (size_t i = 0; i < sizeof file->last.nonce && ++file->last.nonce[i] == 0; i++) {
  }
  return file->last;
}

static void digest_name(const char *name, uint8_t truncated[NAME_BYTES]) {
  uint8_t digest[SHA256_BYTES];
  sha256_finish(sha256_start(), name, strlen(name), digest);
  memcpy(truncated, digest, NAME_BYTES);
}

bool encrypted_is_synced(const struct encrypted_file *file) { return file->header.state.flags & SYNCED; }

static int barrier(const struct encrypted_file *file) {
  return encrypted_is_synced(file) ? host_sync(file->fd) : 0;
}

static bool has_log(const struct encrypted_file *file) { return file->header.state.flags & HAS_LOG; }

static int write_header(struct encrypted_file *file, struct state state) {
  struct header sealed = file->header;
  memcpy(sealed.magic, MAGIC, sizeof sealed.magic);
  sealed.state = state;
  sealed.seal = fresh_seal(file);
  aead_seal(file->key, &sealed.seal, &sealed, offsetof(struct header, seal), &sealed.state, sizeof state);
  if (host_write(file->fd, &sealed, sizeof sealed, 0)) return -1;
  file->header.state = state;
  return 0;
}

/* All earlier writes come before it, and all later ones after. */
static int store_state(struct encrypted_file *file, struct state state) {
  return barrier(file) || write_header(file, state) ? -1 : barrier(file);
}

/* The key is that of format 1, so that a new header is all that such a file needs. */
static void derive_key(struct encrypted_file *file, const uint8_t mount_key[KEY_BYTES]) {
  struct header first = file->header;
  first.magic[7] = 1;
  hmac_sha256(mount_key, &first, offsetof(struct header, seal), file->key);
  fill_randomly(file->last.nonce, sizeof file->last.nonce);
}

static void drop_nodes(struct encrypted_file *file) {
  while (file->loaded_nodes > 0) free(file->nodes[--file->loaded_nodes]);
  file->stored_nodes = nodes_for(pages_in(file->header.state.size));
}

static int read_slot(const struct encrypted_file *file, uint64_t slot, struct seal seal, void *bytes) {
  if (host_read(file->fd, bytes, PAGE, offset_of(slot))) return -1;
  return aead_open(file->key, &seal, NULL, 0, bytes, PAGE) ? 0 : failure(E_DAMAGED);
}

/* Where that node is among the loaded ones, or would be. */
static uint32_t rank_of(const struct encrypted_file *file, uint32_t number) {
  uint32_t low = 0;
  for (uint32_t high = file->loaded_nodes; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (file->nodes[middle]->number < number) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static struct node *node_at(struct encrypted_file *file, uint32_t number) {
  uint32_t rank = rank_of(file, number);
  if (rank < file->loaded_nodes && file->nodes[rank]->number == number) return file->nodes[rank];
  struct node *parent = number == 0 ? NULL : node_at(file, (number - 1) / CHILDREN);
  if (number > 0 && parent == NULL) return NULL;
  struct seal seal = number == 0 ? file->header.state.root : parent->children[(number - 1) % CHILDREN];
  struct node *node = zeroed(sizeof *node);
  node->number = number;
  if (number < file->stored_nodes && read_slot(file, slot_of_node(number), seal, node->bytes)) {
    free(node);
    return NULL;
  }
  file->nodes = with_room(file->nodes, &file->node_room, file->loaded_nodes + 1, sizeof node);
  rank = rank_of(file, number);
  memmove(file->nodes + rank + 1, file->nodes + rank, (file->loaded_nodes++ - rank) * sizeof node);
  return file->nodes[rank] = node;
}

/* The journal needs no check of its own, since a slot is authenticated when it is read. */
static int apply_journal(struct encrypted_file *file) {
  struct state state = file->header.state;
  if (state.journal_entries == 0) return 0;
  for (uint64_t i = 0; i < state.journal_entries; i++) {
    struct journal_entry untrusted;
    if (host_read(file->fd, &untrusted, sizeof untrusted, state.journal_start + i * sizeof untrusted)) return -1;
    if (untrusted.slot >= slots_for(state.size)) return failure(E_DAMAGED);
    if (host_write(file->fd, untrusted.bytes, PAGE, offset_of(untrusted.slot))) return -1;
  }
  state.journal_start = state.journal_entries = 0;
  return store_state(file, state);
}

/* A slot that the present header leads to must stay as it is, so that one goes to the journal. */
static int write_slot(struct encrypted_file *file, struct state *next, struct journal_entry *entry,
                      struct seal *seal) {
  *seal = fresh_seal(file);
  aead_seal(file->key, seal, NULL, 0, entry->bytes, PAGE);
  if (entry->slot >= slots_for(file->header.state.size)) {
    return host_write(file->fd, entry->bytes, PAGE, offset_of(entry->slot));
  }
  return host_write(file->fd, entry, sizeof *entry,
                    next->journal_start + (uint64_t)next->journal_entries++ * sizeof *entry);
}

static int write_page(struct encrypted_file *file, struct state *next, int plain, uint32_t page) {
  struct journal_entry entry = {.slot = slot_of_page(page)};
  uint64_t start = (uint64_t)page * PAGE;
  struct node *node = node_at(file, page / PAGES_PER_NODE);
  if (node == NULL) return -1;
  if (host_read(plain, entry.bytes, next->size - start < PAGE ? next->size - start : PAGE, start)) return -1;
  node->changed = true;
  return write_slot(file, next, &entry, &node->pages[page % PAGES_PER_NODE]);
}

/* Children come after their parents, so going backwards seals each before what holds its seal. */
static int write_nodes(struct encrypted_file *file, struct state *next) {
  for (uint32_t rank = file->loaded_nodes; rank-- > 0;) {
    struct node *node = file->nodes[rank];
    if (!node->changed) continue;
    node->changed = false;
    uint32_t number = node->number;
    struct journal_entry entry = {.slot = slot_of_node(number)};
    struct seal seal;
    memcpy(entry.bytes, node->bytes, PAGE);
    if (write_slot(file, next, &entry, &seal)) return -1;
    if (number == 0) {
      next->root = seal;
    } else {
      struct node *parent = node_at(file, (number - 1) / CHILDREN);
      parent->children[(number - 1) % CHILDREN] = seal;
      parent->changed = true;
    }
  }
  return 0;
}

static int write_change(struct encrypted_file *file, const struct change *change) {
  struct state next = file->header.state;
  next.journal_start = offset_of(slots_for(change->size > next.size ? change->size : next.size));
  if (has_log(file)) next.journal_start = file->log.end;
  next.flags &= ~(uint32_t)HAS_LOG;
  if (change->size < next.size || file->loaded_nodes > MOST_NODES_KEPT) drop_nodes(file);
  next.size = change->size;
  file->stored_nodes = nodes_for(change->kept_pages);
  for (size_t i = 0; i < change->changed_count; i++) {
    if (write_page(file, &next, change->plain, change->changed[i])) return -1;
  }
  for (uint32_t page = change->kept_pages; page < pages_in(next.size); page++) {
    if (write_page(file, &next, change->plain, page)) return -1;
  }
  return write_nodes(file, &next) || store_state(file, next) ? -1 : 0;
}

/* Gives back the disk's space that neither the pages nor the log need. Keeps errno. */
static void release_space(const struct encrypted_file *file) {
  if (encrypted_is_interrupted(file)) return;
  int cause = errno;
  uint64_t end = offset_of(slots_for(file->header.state.size));
  host_resize(file->fd, has_log(file) ? file->log.end : end);
  if (has_log(file)) host_punch(file->fd, end, file->log.start - end);
  errno = cause;
}

int encrypted_commit(struct encrypted_file *file, const struct change *change) {
  if (apply_journal(file)) return -1;
  struct state before = file->header.state;
  before.flags |= BUSY | (change->durable ? SYNCED : 0);
  if (before.flags != file->header.state.flags && store_state(file, before)) return -1;
  if (write_change(file, change)) {
    drop_nodes(file);
    release_space(file);
    return -1;
  }
  file->stored_nodes = nodes_for(pages_in(change->size));
  /* The change has taken effect. If this fails, the next use of the file tries again. */
  apply_journal(file);
  if (change->size < before.size || (before.flags & HAS_LOG && !change->durable)) release_space(file);
  return 0;
}

static void find_log(struct encrypted_file *file) {
  struct state state = file->header.state;
  file->log = log_at(file->fd, file->key, offset_of(slots_for(state.size + ROOM_TO_GROW)), state.log_identity);
}

static int begin_log(struct encrypted_file *file) {
  if (apply_journal(file)) return -1;
  struct state state = file->header.state;
  bool was_busy = state.flags & BUSY;
  state.flags |= BUSY | HAS_LOG;
  struct seal unique = fresh_seal(file);
  memcpy(&state.log_identity, unique.nonce, sizeof state.log_identity);
  if (write_header(file, state)) return -1;
  find_log(file);
  return was_busy ? 0 : barrier(file);
}

int encrypted_replay(struct encrypted_file *file, replay_function *replay, void *context) {
  if (!has_log(file)) return 0;
  find_log(file);
  return log_replay(&file->log, replay, context);
}

bool encrypted_has_room(const struct encrypted_file *file, uint64_t size) {
  return size <= file->header.state.size + ROOM_TO_GROW;
}

bool encrypted_log_is_full(const struct encrypted_file *file) {
  uint64_t full = encrypted_is_synced(file) ? FULL_SYNCED_LOG : FULL_LOG;
  return has_log(file) && file->log.end - file->log.start >= full;
}

int encrypted_log(struct encrypted_file *file, uint64_t at, const void *bytes, size_t length) {
  if (!has_log(file) && begin_log(file)) return -1;
  if (log_append(&file->log, fresh_seal(file), at, bytes, length) == 0) return 0;
  release_space(file);
  return -1;
}

int encrypted_read(struct encrypted_file *file, uint32_t page, void *bytes) {
  if (apply_journal(file)) return -1;
  if (file->loaded_nodes > MOST_NODES_KEPT) drop_nodes(file);
  struct node *node = node_at(file, page / PAGES_PER_NODE);
  return node == NULL ? -1 : read_slot(file, slot_of_page(page), node->pages[page % PAGES_PER_NODE], bytes);
}

int encrypted_tidy(struct encrypted_file *file) {
  if (!(file->header.state.flags & BUSY) || has_log(file)) return 0;
  if (apply_journal(file)) return -1;
  struct state state = file->header.state;
  state.flags &= ~(uint32_t)BUSY;
  return host_resize(file->fd, offset_of(slots_for(state.size))) ? -1 : store_state(file, state);
}

int encrypted_rename(struct encrypted_file *file, const char *name, const char *other_name) {
  struct state state = file->header.state;
  digest_name(name, state.names[0]);
  digest_name(other_name, state.names[1]);
  return store_state(file, state);
}

int encrypted_format(int fd, const uint8_t mount_key[KEY_BYTES], const char *name) {
  struct encrypted_file file = {.fd = fd};
  memcpy(file.header.magic, MAGIC, sizeof file.header.magic);
  fill_randomly(file.header.salt, sizeof file.header.salt);
  derive_key(&file, mount_key);
  int failed = encrypted_rename(&file, name, name) || host_resize(fd, sizeof file.header);
  explicit_bzero(file.key, KEY_BYTES);
  return -failed;
}

static int read_header(struct encrypted_file *file, const uint8_t mount_key[KEY_BYTES], const char *name) {
  struct header *header = &file->header;
  struct stat status;
  if (host_read(file->fd, header, sizeof *header, 0) || host_stat(file->fd, &status)) return -1;
  if (memcmp(header->magic, MAGIC, 7) == 0 && header->magic[7] > MAGIC[7]) return failure(E_LATER_FORMAT);
  derive_key(file, mount_key);
  if (!aead_open(file->key, &header->seal, header, offsetof(struct header, seal), &header->state,
                 sizeof header->state) ||
      !encrypted_has_name(file, name)) {
    return failure(E_DAMAGED);
  }
  uint64_t length = (uint64_t)status.st_size, expected = offset_of(slots_for(header->state.size));
  return length == expected || (length > expected && header->state.flags & BUSY) ? 0 : failure(E_DAMAGED);
}

struct encrypted_file *encrypted_open(int fd, const uint8_t mount_key[KEY_BYTES], const char *name) {
  struct encrypted_file *file = zeroed(sizeof *file);
  file->fd = fd;
  if (read_header(file, mount_key, name)) {
    encrypted_free(file);
    return NULL;
  }
  drop_nodes(file);
  return file;
}

void encrypted_free(struct encrypted_file *file) {
  if (file == NULL) return;
  drop_nodes(file);
  free(file->nodes);
  explicit_bzero(file->key, KEY_BYTES);
  free(file);
}

uint64_t encrypted_size(const struct encrypted_file *file) { return file->header.state.size; }

bool encrypted_is_interrupted(const struct encrypted_file *file) {
  return file->header.state.journal_entries > 0;
}

bool encrypted_has_name(const struct encrypted_file *file, const char *name) {
  uint8_t digest[NAME_BYTES];
  digest_name(name, digest);
  return memcmp(digest, file->header.state.names[0], NAME_BYTES) == 0 ||
         memcmp(digest, file->header.state.names[1], NAME_BYTES) == 0;
}
