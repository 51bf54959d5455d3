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
enum { ASK_VERSION = 1, PATH_BENEATH = 1, SCOPE_SOCKETS_AND_SIGNALS = 3 };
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

static uint64_t handled;

int landlock_begin(void) {
  long version = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
  if (version < 0) return -1;
  handled = (REFER - 1) | (version >= 2 ? REFER : 0) | (version >= 3 ? TRUNCATE : 0) |
            (version >= 5 ? IOCTL_DEV : 0) | (version >= 9 ? RESOLVE_UNIX : 0);
  uint64_t files_network_scope[] = {handled, 0, version >= 6 ? SCOPE_SOCKETS_AND_SIGNALS : 0};
  return (int)syscall(CREATE_RULESET, files_network_scope, sizeof files_network_scope, 0);
}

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
  } rule = {rights_of(may) & handled, open(path, O_PATH)};
  struct stat status;
  if (rule.fd < 0 || fstat(rule.fd, &status)) return;
  if (!S_ISDIR(status.st_mode)) rule.rights &= OF_FILES;
  if (rule.rights != 0 && syscall(ADD_RULE, rules, PATH_BENEATH, &rule, 0)) {
    refuse("The jail cannot grant %s: %s. Use an ordinary file or folder.", path, strerror(errno));
  }
  /* A rule holds for an inode, and procfs makes a new one once nobody has the path open. */
  if (strncmp(path, "/proc/", strlen("/proc/")) != 0) close(rule.fd);
}

int landlock_enforce(int rules) { return syscall(RESTRICT_SELF, rules, 0) ? -1 : close(rules); }
