/*
 * Seeded changes to an encrypted file, against a plain copy in memory, on a host that fails: the
 * process dies at some call, or the disk is full. Link with --wrap=syscall.
 */
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>

#include "mounts/cache.h"
#include "mounts/host.h"
#include "refuse.h"

enum { LARGEST = 12 << 20, BLOCKS = 4 * LARGEST / PAGE, NEVER = -1, STEPS = 30 };

#define CHECK(condition) \
  if (!(condition)) printf("round %d, line %d, errno %d\n", round_number, __LINE__, errno), exit(1)

struct contents {
  uint64_t size;
  uint8_t bytes[LARGEST];
};

static const uint8_t KEY[KEY_BYTES] = {1};
static int round_number, disk, calls_to_live = NEVER, free_blocks;
static bool used[BLOCKS];
static struct contents model, found;
static uint8_t noise[2 * LONGEST_LOGGED_WRITE];
static struct cache cache;

void *zeroed(size_t bytes) { return calloc(bytes + 1, 1); }

long __real_syscall(long call, ...);

static void release_blocks(long start, long end) {
  for (long block = pages_in(start); block < end / PAGE && block < BLOCKS; block++) {
    free_blocks += used[block];
    used[block] = false;
  }
}

/* Returns how many of the bytes fit. */
static long take_blocks(long start, long length) {
  for (long block = start / PAGE; block < pages_in(start + length); block++) {
    if (!used[block] && free_blocks == 0) return block * PAGE > start ? block * PAGE - start : 0;
    free_blocks -= !used[block];
    used[block] = true;
  }
  return length;
}

__attribute__((no_sanitize("address"))) long __wrap_syscall(long call, ...) {
  va_list rest;
  va_start(rest, call);
  long a[4];
  for (int i = 0; i < 4; i++) a[i] = va_arg(rest, long);
  va_end(rest);
  if ((int)a[0] == disk && call != SYS_pread64 && call != SYS_fstat) {
    if (call == SYS_close) return 0;
    if (calls_to_live == 0) return failure(EIO);
    /* A kill can tear a write where a page of the host's ends. */
    if (calls_to_live > 0 && --calls_to_live == 0 && call == SYS_pwrite64 && a[3] % PAGE + a[2] > PAGE) {
      a[2] = PAGE - a[3] % PAGE;
    }
    if (call == SYS_pwrite64 && (a[2] = take_blocks(a[3], a[2])) == 0) return failure(ENOSPC);
    if (call == SYS_ftruncate) release_blocks(a[1], (long)BLOCKS * PAGE);
    if (call == SYS_fallocate) release_blocks(a[2], a[2] + a[3]);
  }
  return __real_syscall(call, a[0], a[1], a[2], a[3]);
}

static void open_file(void) {
  cache = (struct cache){.host = disk, .encrypted = encrypted_open(disk, KEY, "name")};
  CHECK(cache.encrypted != NULL && cache_open(&cache) == 0);
}

static bool matches_model(void) {
  found.size = cache.size;
  for (uint64_t at = 0; at < found.size; at += 1 << 20) {
    uint64_t length = found.size - at < 1 << 20 ? found.size - at : 1 << 20;
    cache_trim_unchanged(&cache);
    CHECK(cache_load(&cache, at, length) == 0 && host_read(cache.plain, found.bytes + at, length, at) == 0);
  }
  return found.size == model.size && memcmp(found.bytes, model.bytes, model.size) == 0;
}

/* With no time to save anything. */
static void die_and_reopen(void) {
  cache_close(&cache);
  calls_to_live = NEVER;
  open_file();
}

static uint64_t amount(void) {
  static const long SCALES[] = {12, 12, 12, PAGE, PAGE, 9000, 9000, 70000, 70000, 600000};
  long scale = SCALES[random() % 10];
  return random() % 4 == 0 ? scale : 1 + random() % scale;
}

struct step {
  enum { SAVE, SYNC, RESIZE, WRITE } kind;
  uint64_t start, length;
  const uint8_t *bytes;
};

static struct step any_step(void) {
  long kind = random() % 16, far = model.size < 1 << 20 && random() % 100 == 0 ? 5 << 20 : 0;
  uint64_t start = random() % 2 ? model.size : random() % (model.size + amount());
  struct step step = {kind < WRITE ? kind : WRITE, start + far, amount(), noise + random() % LONGEST_LOGGED_WRITE};
  if (step.start + step.length > LARGEST || (step.kind == SYNC && round_number % 2)) step.kind = SAVE;
  return step;
}

static int take(struct step step) {
  return step.kind == WRITE    ? cache_write_through(&cache, step.start, step.bytes, step.length)
         : step.kind == RESIZE ? cache_resize(&cache, step.start)
                               : cache_save(&cache, step.kind == SYNC) || encrypted_tidy(cache.encrypted);
}

static void take_in_model(struct step step) {
  if (step.kind < RESIZE) return;
  if (step.start > model.size) memset(model.bytes + model.size, 0, step.start - model.size);
  if (step.kind == WRITE) memcpy(model.bytes + step.start, step.bytes, step.length);
  uint64_t end = step.start + (step.kind == WRITE ? step.length : 0);
  if (step.kind == RESIZE || end > model.size) model.size = end;
}

static void begin_round(int blocks) {
  srandom(++round_number);
  memset(used, 0, sizeof used);
  free_blocks = blocks;
  model.size = 0;
  CHECK(host_resize(disk, 0) == 0 && encrypted_format(disk, KEY, "name") == 0);
  open_file();
}

/* Each step that returned has happened, and the one that was under way has wholly or not at all. */
static int survive_kills(void) {
  int kills = 0;
  begin_round(BLOCKS);
  for (int i = 0; i < STEPS; i++) {
    if (calls_to_live == NEVER) calls_to_live = 1 + random() % 24;
    struct step step = any_step();
    int failed = take(step);
    if (!failed) take_in_model(step);
    if (calls_to_live > 0) {
      CHECK(!failed);
      continue;
    }
    kills++;
    die_and_reopen();
    if (matches_model()) continue;
    CHECK(failed);
    take_in_model(step);
    CHECK(matches_model());
  }
  die_and_reopen();
  CHECK(matches_model());
  cache_close(&cache);
  return kills;
}

/* A step that fails has not happened, and reading, syncing and emptying the file need no room. */
static int survive_full_disk(void) {
  int failures = 0;
  begin_round(2 + round_number * 7 % 200);
  for (int i = 0; i < STEPS; i++) {
    struct step step = any_step();
    if (take(step) == 0) {
      take_in_model(step);
      continue;
    }
    failures++;
    CHECK(errno == ENOSPC && step.kind >= RESIZE && matches_model());
    if (random() % 2) die_and_reopen();
    CHECK(matches_model());
  }
  die_and_reopen();
  CHECK(matches_model() && cache_resize(&cache, 0) == 0);
  cache_close(&cache);
  return failures;
}

/* The host keeps a log's records, and puts them back after they were committed and undone. */
static void ignore_old_log(void) {
  begin_round(BLOCKS);
  struct stat status;
  CHECK(cache_write_through(&cache, 0, "old", 3) == 0 && host_stat(disk, &status) == 0);
  uint8_t tail[PAGE];
  CHECK(host_read(disk, tail, PAGE, status.st_size - PAGE) == 0 && cache_resize(&cache, 0) == 0);
  CHECK(cache_write_through(&cache, 0, "new", 3) == 0 && host_write(disk, tail, PAGE, status.st_size - PAGE) == 0);
  die_and_reopen();
  CHECK(cache.size == 0);
  cache_close(&cache);
}

int main(void) {
  disk = memfd_create("disk", 0);
  for (size_t i = 0; i < sizeof noise; i++) noise[i] = (uint8_t)random();
  int kills = 0, failures = 0;
  for (int i = 0; i < 60; i++) kills += survive_kills();
  for (int i = 0; i < 60; i++) failures += survive_full_disk();
  ignore_old_log();
  printf("%d\n%d\n", kills, failures);
  return 0;
}
