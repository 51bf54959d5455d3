#include "namespaces.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../refuse.h"

/* It is mounted over the old root. A path enters it through "..", and otherwise stays in the old. */
#define NEW_ROOT "/.."

static int write_text(const char *path, const char *text) {
  int fd = open(path, O_WRONLY);
  return fd < 0 || write(fd, text, strlen(text)) < 0 || close(fd) ? -1 : 0;
}

/* Root takes no user namespace, in which it would lose its rights to other users' files. */
static int unshare_as_this_user(int kinds) {
  uid_t user = geteuid();
  gid_t group = getegid();
  if (user == 0) return unshare(kinds);
  /* Only a dumpable process owns its files in /proc. Starting Gramine makes it one anyway. */
  return prctl(PR_SET_DUMPABLE, 1, 0, 0, 0) || unshare(CLONE_NEWUSER | kinds) ||
         write_text("/proc/self/setgroups", "deny") ||
         write_text("/proc/self/uid_map", formatted("%u %u 1", user, user)) ||
         write_text("/proc/self/gid_map", formatted("%u %u 1", group, group));
}

/* Copies each folder and link on the way to a path that exists, and puts a blank for a file. */
static int lay_out(const char *path) {
  if (path[strspn(path, "/")] == '\0') return 0;
  const char *parent = dirname(formatted("%s", path));
  const char *real_parent = realpath(parent, NULL);
  if (real_parent == NULL || lay_out(parent)) return -1;
  char *entry = formatted("%s/%s", real_parent, basename(formatted("%s", path)));
  char *copy = formatted(NEW_ROOT "%s", entry);
  struct stat status;
  bool missing = lstat(copy, &status) != 0;
  if (lstat(entry, &status)) return -1;
  if (S_ISDIR(status.st_mode)) return missing && mkdir(copy, 0755);
  if (!S_ISLNK(status.st_mode)) return missing && mknod(copy, S_IFREG, 0);
  char target[PATH_MAX] = {0};
  return readlink(entry, target, sizeof target - 1) < 0 || (missing && symlink(target, copy)) ||
         lay_out(*target == '/' ? target : formatted("%s/%s", real_parent, target));
}

/* What does not exist is passed over, and so is what comes with /proc. */
static int show(const char *path) {
  const char *real = realpath(path, NULL);
  if (real == NULL || strncmp(path, "/proc/", strlen("/proc/")) == 0) return 0;
  /* A view of everything would hide nothing. */
  errno = EINVAL;
  return strcmp(real, "/") == 0 || lay_out(path) ||
         mount(real, formatted(NEW_ROOT "%s", real), NULL, MS_BIND | MS_REC, NULL);
}

int enter_view(struct view view) {
  const char *working_folder = getcwd(NULL, 0);
  if (working_folder == NULL ||
      unshare_as_this_user(CLONE_NEWNS | (view.own_network ? CLONE_NEWNET : 0)) ||
      mount(NULL, "/", NULL, MS_SLAVE | MS_REC, NULL) ||
      mount("genet", "/", "tmpfs", 0, "mode=755") || lay_out(working_folder) || show("/proc")) {
    return -1;
  }
  for (const char *const *path = view.paths; *path != NULL; path++) {
    if (show(**path == '/' ? *path : formatted("%s/%s", working_folder, *path))) return -1;
  }
  return chroot(NEW_ROOT) || chdir(working_folder) ? -1 : 0;
}

/* Some systems grant the namespace and then no rights in it, and there is no way back out. */
bool can_enter_view(struct view view) {
  signal(SIGCHLD, SIG_DFL);
  pid_t child = fork();
  if (child == 0) _exit(enter_view(view) != 0);
  int status;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}
