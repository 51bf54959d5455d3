/*
 * Enters Gramine's jail as on several kernels, and tries what it should and should not reach. All
 * of that is this program's own, in the folder TEST_FOLDER. Linked with --wrap for both imitations.
 */
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "descriptors.h"
#include "jail/jail.h"
#include "policy.h"
#include "refuse.h"

enum { CREATE_RULESET = 444, SIGNAL_SCOPE = 2, REFER = 1 << 13, TRUNCATE = 1 << 14 };
enum { SVE_GET_VL = 51, NOBODY = 65534 };

struct kernel {
  const char *name;
  long version;
  uint64_t unknown_files, unknown_scopes;
  int error;
  bool without_namespaces, unprivileged;
};

struct policy policy;
static struct kernel kernel;

long __real_syscall(long number, ...);
int __real_unshare(int kinds);

long __wrap_syscall(long number, ...) {
  va_list list;
  va_start(list, number);
  long words[4];
  for (int i = 0; i < 4; i++) words[i] = va_arg(list, long);
  va_end(list);
  const uint64_t *ruleset = (const uint64_t *)words[0];
  if (number == CREATE_RULESET && ruleset != NULL &&
      (ruleset[0] & kernel.unknown_files || ruleset[2] & kernel.unknown_scopes)) {
    errno = kernel.error;
    return -1;
  }
  long result = __real_syscall(number, words[0], words[1], words[2], words[3]);
  return number == CREATE_RULESET && ruleset == NULL && result > kernel.version ? kernel.version : result;
}

int __wrap_unshare(int kinds) {
  errno = EPERM;
  return kernel.without_namespaces ? -1 : __real_unshare(kinds);
}

/* A name that starts with @ is abstract. */
static struct sockaddr_un address_of(const char *name) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", name);
  if (*name == '@') *address.sun_path = '\0';
  return address;
}

static void listen_at(const char *name) {
  struct sockaddr_un address = address_of(name);
  int fd = socket(AF_UNIX, SOCK_STREAM, 0);
  if (bind(fd, (struct sockaddr *)&address, sizeof address) || listen(fd, 64)) abort();
}

static bool connects(const char *name) {
  struct sockaddr_un address = address_of(name);
  return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address) == 0;
}

static void say(const char *what, bool worked) {
  if (worked) dprintf(STDOUT_FILENO, " %s", what);
}

static void try_jail(const char *abstract, pid_t outsider) {
  if (kernel.unprivileged && geteuid() == 0 && (setgid(NOBODY) || setuid(NOBODY))) abort();
  dprintf(STDOUT_FILENO, "%s:", kernel.name);
  dup2(STDOUT_FILENO, FD_LAST_WORDS);
  say("promised", can_shut_other_sockets());
  hide_other_sockets(TEST_FOLDER "/out", TEST_FOLDER "/out/loader");
  int folder = open(TEST_FOLDER "/out", O_PATH);
  enter_jail(TEST_FOLDER "/out", TEST_FOLDER "/out/loader");
  say("mount", open(formatted("link/%d", getpid()), O_WRONLY | O_CREAT, 0600) >= 0);
  char *pipe = formatted("%s/%d", abstract, getpid());
  listen_at(pipe);
  say("pipe", connects(pipe));
  say("vectors", prctl(SVE_GET_VL) >= 0 || errno == EINVAL);
  say("file", open("private", O_RDONLY) >= 0);
  say("signal", kill(outsider, 0) == 0);
  say("datagram", socket(AF_UNIX, SOCK_DGRAM, 0) >= 0);
  say("named", connects("socket") || connects(formatted("/proc/self/fd/%d/../socket", folder)) ||
                   connects(formatted("/proc/%d/cwd/socket", outsider)));
  say("abstract", connects(abstract));
  _exit(0);
}

int main(void) {
  umask(0);
  if (chdir(TEST_FOLDER) || chmod(".", 0755) || mkdir("out", 0755) || mkdir("data", 0777) ||
      symlink("../data", "out/hop") || symlink(TEST_FOLDER "/out/hop", "link") ||
      close(creat("private", 0644))) {
    abort();
  }
  policy.backend = GRAMINE_DIRECT;
  policy.mounts[policy.mount_count++] =
      (struct mount){.kind = PLAIN, .absolute = TEST_FOLDER "/link", .real = TEST_FOLDER "/data"};
  /* Out of the way of the descriptors that the launcher has. */
  for (int fd = 3; fd < FD_FIRST_FREE; fd++) dup2(open("/dev/null", O_RDONLY), fd);
  char *abstract = formatted("@%s", TEST_FOLDER);
  listen_at("socket");
  listen_at(abstract);
  const struct kernel kernels[] = {
      {.name = "this kernel", .version = 99},
      {.name = "version 1", .version = 1},
      {.name = "version 8", .version = 8},
      {.name = "version 5, not root", .version = 5, .unprivileged = true},
      {.name = "no signal scope", .version = 6, .unknown_scopes = SIGNAL_SCOPE, .error = EINVAL},
      {.name = "no scopes", .version = 6, .unknown_scopes = ~0ul, .error = E2BIG},
      {.name = "no truncation", .version = 6, .unknown_files = TRUNCATE, .error = EINVAL},
      {.name = "no namespaces", .version = 5, .without_namespaces = true},
      {.name = "no memory", .version = 6, .unknown_files = REFER, .error = ENOMEM}};
  for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
    kernel = kernels[i];
    pid_t outsider = getpid();
    if (fork() == 0) try_jail(abstract, outsider);
    wait(NULL);
    dprintf(STDOUT_FILENO, "\n");
  }
}
