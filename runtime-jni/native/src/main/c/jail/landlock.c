#include "landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../refuse.h"

/* The kernel's numbers, which the headers of older systems lack. */
enum { CREATE_RULESET = 444, ADD_RULE, RESTRICT_SELF };
enum { ASK_VERSION = 1, PATH_BENEATH = 1, SCOPE_ABSTRACT_SOCKETS = 1, SCOPE_SIGNALS = 2 };
enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIR = 1 << 3,
  REMOVE_DIR = 1 << 4,
  REMOVE_FILE = 1 << 5,
  MAKE_DIR = 1 << 7,
  MAKE_REG = 1 << 8,
  MAKE_SYM = 1 << 12,
  REFER = 1 << 13,
  TRUNCATE = 1 << 14,
  IOCTL_DEV = 1 << 15,
  RESOLVE_UNIX = 1 << 16,
  OF_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE | IOCTL_DEV | RESOLVE_UNIX
};

struct ruleset {
  uint64_t files, network, scopes;
};

static const struct {
  int since_version;
  struct ruleset adds;
} FEATURES[] = {{2, {.files = REFER}},
                {3, {.files = TRUNCATE}},
                {5, {.files = IOCTL_DEV}},
                {6, {.scopes = SCOPE_ABSTRACT_SOCKETS}},
                {6, {.scopes = SCOPE_SIGNALS}},
                {9, {.files = RESOLVE_UNIX}}};

static struct ruleset handled;

static int create(struct ruleset set) { return (int)syscall(CREATE_RULESET, &set, sizeof set, 0); }

/* A vendor's kernel may report a version of which it has only a part, as RHEL 9.7 does. */
static bool find_features(void) {
  long version = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
  if (version < 0) return false;
  handled = (struct ruleset){.files = REFER - 1};
  for (size_t i = 0; i < sizeof FEATURES / sizeof *FEATURES; i++) {
    if (version < FEATURES[i].since_version) break;
    struct ruleset more = {.files = handled.files | FEATURES[i].adds.files,
                           .scopes = handled.scopes | FEATURES[i].adds.scopes};
    int trial = create(more);
    /* Any other failure must not weaken the jail. */
    if (trial < 0 && errno != EINVAL && errno != E2BIG) return false;
    if (trial < 0) continue;
    close(trial);
    handled = more;
  }
  return true;
}

struct landlock_reach landlock_reach(void) {
  if (!find_features()) return (struct landlock_reach){0};
  return (struct landlock_reach){.files = true,
                                 .abstract_sockets = handled.scopes & SCOPE_ABSTRACT_SOCKETS,
                                 .named_sockets = handled.files & RESOLVE_UNIX};
}

int landlock_begin(void) { return find_features() ? create(handled) : -1; }

static uint64_t rights_of(unsigned may) {
  uint64_t changes = WRITE_FILE | TRUNCATE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER;
  return (may & MAY_READ ? READ_FILE | READ_DIR : 0) | (may & MAY_WRITE ? changes : 0) |
         (may & MAY_LINK ? MAKE_SYM : 0) | (may & MAY_RUN ? EXECUTE : 0) |
         (may & MAY_CONTROL ? IOCTL_DEV : 0) | (may & MAY_CONNECT ? RESOLVE_UNIX : 0);
}

void landlock_allow(int rules, const char *path, unsigned may) {
  struct __attribute__((packed)) {
    uint64_t rights;
    int32_t fd;
  } rule = {rights_of(may) & handled.files, open(path, O_PATH)};
  struct stat status;
  if (rule.fd < 0 || fstat(rule.fd, &status)) return;
  if (!S_ISDIR(status.st_mode)) rule.rights &= OF_FILES;
  if (rule.rights != 0 && syscall(ADD_RULE, rules, PATH_BENEATH, &rule, 0)) {
    refuse("The jail cannot grant %s: %s. Use an ordinary file or folder. [GEN520]", path, strerror(errno));
  }
  /* A rule holds for an inode, and procfs makes a new one once nobody has the path open. */
  if (strncmp(path, "/proc/", strlen("/proc/")) != 0) close(rule.fd);
}

int landlock_enforce(int rules) { return syscall(RESTRICT_SELF, rules, 0) ? -1 : close(rules); }
