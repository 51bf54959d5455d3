#include "mover.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#include "companion.h"
#include "gramine_move.h"
#include "host.h"
#include "place.h"

/* The kernel's numbers, which the headers of older systems lack. */
enum { OPENAT2 = 437, NO_LINKS = 4, BENEATH = 8, LANDLOCK_CREATE_RULESET = 444, ASK_VERSION = 1 };

struct request {
  int links;
  char from[PATH_MAX], to[PATH_MAX]; /* without links */
};

static int mover = -1;
static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
static int roots[MOST_MOUNTS];

/* Opens the folder of a path in a writable mount. The kernel sees to it that the way stays inside. */
static int open_parent(char *untrusted, const struct mount **mount, const char **name) {
  untrusted[PATH_MAX - 1] = '\0';
  for (int i = policy.mount_count - 1; i >= 0; i--) {
    *mount = &policy.mounts[i];
    char *inside = (char *)below((*mount)->real, untrusted);
    if (inside == NULL || (*mount)->kind == READ_ONLY || (*mount)->kind == TRUSTED) continue;
    char *slash = strrchr(inside, '/');
    if (slash != NULL) *slash = '\0';
    *name = slash == NULL ? inside : slash + 1;
    uint64_t flags_mode_resolve[] = {O_PATH | O_DIRECTORY, 0, NO_LINKS | BENEATH};
    return (int)syscall(OPENAT2, roots[i], slash == NULL ? "." : inside, flags_mode_resolve, sizeof flags_mode_resolve);
  }
  return failure(EACCES);
}

static int carry_out(struct request *untrusted) {
  const struct mount *source, *target;
  const char *old_name, *new_name;
  int from = open_parent(untrusted->from, &source, &old_name);
  if (from < 0) return -1;
  int to = open_parent(untrusted->to, &target, &new_name);
  long result = to < 0 ? -1
                : source != target && (source->kind != PLAIN || target->kind != PLAIN) ? failure(EXDEV)
                : untrusted->links ? syscall(SYS_linkat, from, old_name, to, new_name, 0)
                                   : syscall(SYS_renameat, from, old_name, to, new_name);
  host_close(from);
  host_close(to);
  return (int)result;
}

static _Noreturn void serve_until_closed(void) {
  for (int i = 0; i < policy.mount_count; i++) roots[i] = host_open(AT_FDCWD, policy.mounts[i].real, O_PATH, 0);
  for (struct request request; read(STDIN_FILENO, &request, sizeof request) == sizeof request;) {
    int error = carry_out(&request) ? errno : 0;
    send(STDIN_FILENO, &error, sizeof error, MSG_NOSIGNAL);
  }
  _exit(0);
}

void start_mover(void) {
  bool needed = false;
  for (int i = 0; i < policy.mount_count; i++) {
    needed |= policy.mounts[i].kind != READ_ONLY && policy.mounts[i].kind != TRUSTED;
  }
  if (!needed || syscall(LANDLOCK_CREATE_RULESET, NULL, 0L, ASK_VERSION) != 1) return;
  mover = fork_companion(-1);
  if (mover == IN_COMPANION) serve_until_closed();
}

static int ask(bool links, int from_folder, const char *from, int to_folder, const char *to) {
  struct request request = {.links = links};
  if (!find_real_path(from_folder, from, request.from) || !find_real_path(to_folder, to, request.to)) return -1;
  int error = EXDEV;
  pthread_mutex_lock(&one_at_a_time);
  if (TEMP_FAILURE_RETRY(syscall(SYS_write, mover, &request, sizeof request)) > 0) {
    TEMP_FAILURE_RETRY(syscall(SYS_read, mover, &error, sizeof error));
  }
  pthread_mutex_unlock(&one_at_a_time);
  return error == 0 ? 0 : failure(error);
}

int host_rename(int from_folder, const char *from, int to_folder, const char *to) {
  if (syscall(SYS_renameat, from_folder, from, to_folder, to) == 0) return 0;
  if (errno == EACCES && policy.backend != PROCESS) return gramine_move_by_copy(from_folder, from, to_folder, to);
  return errno == EXDEV && mover >= 0 ? ask(false, from_folder, from, to_folder, to) : -1;
}

int host_link(const char *existing, const char *path) {
  if (syscall(SYS_linkat, AT_FDCWD, existing, AT_FDCWD, path, 0) == 0) return 0;
  return errno == EXDEV && mover >= 0 ? ask(true, AT_FDCWD, existing, AT_FDCWD, path) : -1;
}
