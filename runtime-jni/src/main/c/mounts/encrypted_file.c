#include "encrypted_file.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "../refuse.h"
#include "../sha256.h"
#include "host.h"

#define MAGIC "genetfs\1"

enum { PAGES_PER_NODE = 128, CHILDREN = 16, NAME_BYTES = 16, MOST_NODES_KEPT = 512 };

/* BUSY: there may be bytes after the last slot. SYNCED: writes must reach the disk in order. */
enum { BUSY = 1, SYNCED = 2 };

struct __attribute__((packed)) state {
  uint64_t size;
  uint64_t journal_start;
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
  struct node **nodes;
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

/* All earlier writes come before it, and all later ones after. */
static int store_state(struct encrypted_file *file, struct state state) {
  struct header sealed = file->header;
  sealed.state = state;
  sealed.seal = fresh_seal(file);
  aead_seal(file->key, &sealed.seal, &sealed, offsetof(struct header, seal), &sealed.state, sizeof state);
  if (barrier(file) || host_write(file->fd, &sealed, sizeof sealed, 0)) return -1;
  file->header.state = state;
  return barrier(file);
}

static void derive_key(struct encrypted_file *file, const uint8_t mount_key[KEY_BYTES]) {
  hmac_sha256(mount_key, &file->header, offsetof(struct header, seal), file->key);
  fill_randomly(file->last.nonce, sizeof file->last.nonce);
}

static void drop_nodes(struct encrypted_file *file) {
  for (uint32_t i = 0; i < file->node_room; i++) free(file->nodes[i]);
  free(file->nodes);
  file->nodes = NULL;
  file->node_room = file->loaded_nodes = 0;
  file->stored_nodes = nodes_for(pages_in(file->header.state.size));
}

static int read_slot(const struct encrypted_file *file, uint64_t slot, struct seal seal, void *bytes) {
  if (host_read(file->fd, bytes, PAGE, offset_of(slot))) return -1;
  return aead_open(file->key, &seal, NULL, 0, bytes, PAGE) ? 0 : failure(E_DAMAGED);
}

static struct node *node_at(struct encrypted_file *file, uint32_t number) {
  if (number >= file->node_room) {
    struct node **more = zeroed((2 * (size_t)number + 1) * sizeof *more);
    for (uint32_t i = 0; i < file->node_room; i++) more[i] = file->nodes[i];
    free(file->nodes);
    file->nodes = more;
    file->node_room = 2 * number + 1;
  }
  if (file->nodes[number] != NULL) return file->nodes[number];
  struct node *parent = number == 0 ? NULL : node_at(file, (number - 1) / CHILDREN);
  if (number > 0 && parent == NULL) return NULL;
  struct seal seal = number == 0 ? file->header.state.root : parent->children[(number - 1) % CHILDREN];
  struct node *node = zeroed(sizeof *node);
  if (number < file->stored_nodes && read_slot(file, slot_of_node(number), seal, node->bytes)) {
    free(node);
    return NULL;
  }
  file->loaded_nodes++;
  return file->nodes[number] = node;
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
  for (uint32_t number = file->node_room; number-- > 0;) {
    struct node *node = file->nodes[number];
    if (node == NULL || !node->changed) continue;
    struct journal_entry entry = {.slot = slot_of_node(number)};
    struct seal seal;
    memcpy(entry.bytes, node->bytes, PAGE);
    if (write_slot(file, next, &entry, &seal)) return -1;
    if (number == 0) {
      next->root = seal;
    } else {
      struct node *parent = file->nodes[(number - 1) / CHILDREN];
      parent->children[(number - 1) % CHILDREN] = seal;
      parent->changed = true;
    }
  }
  return 0;
}

static int write_change(struct encrypted_file *file, const struct change *change) {
  struct state next = file->header.state;
  next.journal_start = offset_of(slots_for(change->size > next.size ? change->size : next.size));
  next.size = change->size;
  drop_nodes(file);
  file->stored_nodes = nodes_for(change->kept_pages);
  for (size_t i = 0; i < change->changed_count; i++) {
    if (write_page(file, &next, change->plain, change->changed[i])) return -1;
  }
  for (uint32_t page = change->kept_pages; page < pages_in(next.size); page++) {
    if (write_page(file, &next, change->plain, page)) return -1;
  }
  return write_nodes(file, &next) || store_state(file, next) ? -1 : 0;
}

int encrypted_commit(struct encrypted_file *file, const struct change *change) {
  if (apply_journal(file)) return -1;
  struct state busy = file->header.state;
  busy.flags |= BUSY | (change->durable ? SYNCED : 0);
  if (busy.flags != file->header.state.flags && store_state(file, busy)) return -1;
  int failed = write_change(file, change);
  drop_nodes(file);
  return failed ? -1 : apply_journal(file);
}

int encrypted_read(struct encrypted_file *file, uint32_t page, void *bytes) {
  if (apply_journal(file)) return -1;
  if (file->loaded_nodes > MOST_NODES_KEPT) drop_nodes(file);
  struct node *node = node_at(file, page / PAGES_PER_NODE);
  return node == NULL ? -1 : read_slot(file, slot_of_page(page), node->pages[page % PAGES_PER_NODE], bytes);
}

int encrypted_tidy(struct encrypted_file *file) {
  if (!(file->header.state.flags & BUSY)) return 0;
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
