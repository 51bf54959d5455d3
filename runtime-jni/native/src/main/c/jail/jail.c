#include "jail.h"

#include <dlfcn.h>
#include <errno.h>
#include <gnu/libc-version.h>
#include <libgen.h>
#include <string.h>
#include <sys/prctl.h>

#include "../descriptors.h"
#include "../policy.h"
#include "../refuse.h"
#include "landlock.h"
#include "namespaces.h"
#include "seccomp.h"

/* What HotSpot, the JDK and Gramine read to size themselves, and to find the system's libraries. */
static const char *const ABOUT_THE_MACHINE[] = {
    "/proc/self", "/proc/cgroups", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat",
    "/proc/sys/vm/mmap_min_addr", "/sys/fs/cgroup", "/sys/devices/system/cpu",
    "/sys/devices/system/node", "/sys/kernel/mm/transparent_hugepage", "/dev/random",
    "/dev/urandom", "/dev/zero", "/etc/ld.so.cache", "/etc/localtime", "/etc/timezone",
    "/etc/passwd" /* for user.name and user.home */};

enum { MOST_GRANTS = MOST_MOUNTS + 32 };

static const char *granted_paths[MOST_GRANTS + 1];
static unsigned granted_rights[MOST_GRANTS];
static int grant_count;

static void grant(const char *path, unsigned may) {
  if (grant_count == MOST_GRANTS) refuse("jail.txt has too many mounts. [GEN504]");
  granted_paths[grant_count] = path;
  granted_rights[grant_count++] = may;
  granted_paths[grant_count] = NULL;
}

static void grant_system(void) {
  for (size_t i = 0; i < sizeof ABOUT_THE_MACHINE / sizeof *ABOUT_THE_MACHINE; i++) {
    grant(ABOUT_THE_MACHINE[i], MAY_READ);
  }
  grant("/dev/null", MAY_READ | MAY_WRITE);
  Dl_info libc;
  if (dladdr((void *)gnu_get_libc_version(), &libc)) {
    grant(dirname(formatted("%s", libc.dli_fname)), MAY_READ);
  }
}

static void grant_gramine(const char *loader) {
  grant(dirname(formatted("%s", loader)), MAY_READ);
  grant(loader, MAY_READ | MAY_RUN);
  grant(formatted("/proc/self/fd/%d", FD_BELL_OUT), MAY_READ | MAY_WRITE);
  if (policy.backend == SGX) {
    grant(ELF_LOADER, MAY_READ | MAY_RUN);
    grant("/dev/sgx_enclave", MAY_READ | MAY_WRITE | MAY_CONTROL);
    /* The folder, since the service makes a new socket whenever it starts. */
    grant("/var/run/aesmd", MAY_CONNECT);
  }
}

static void grant_mounts(void) {
  if (policy.insecure_key_file != NULL) grant(policy.insecure_key_file, MAY_READ);
  for (int i = 0; i < policy.mount_count; i++) {
    enum mount_kind kind = policy.mounts[i].kind;
    unsigned changes = kind == READ_ONLY || kind == TRUSTED ? 0 : MAY_WRITE;
    grant(policy.mounts[i].absolute, MAY_READ | changes | (kind == PLAIN ? MAY_LINK : 0));
  }
}

static void list_grants(const char *folder, const char *gramine_loader) {
  grant_count = 0;
  grant(folder, MAY_READ);
  grant_system();
  grant_mounts();
  if (gramine_loader != NULL) grant_gramine(gramine_loader);
}

static struct view view_of_grants(void) {
  return (struct view){granted_paths, .own_network = !landlock_reach().abstract_sockets};
}

void hide_other_sockets(const char *folder, const char *gramine_loader) {
  struct landlock_reach reach = landlock_reach();
  /* Without Landlock, /proc would lead to the root of other processes. */
  if (!reach.files || reach.named_sockets) return;
  list_grants(folder, gramine_loader);
  if (can_enter_view(view_of_grants()) && enter_view(view_of_grants())) {
    refuse("The jail cannot hide this machine's sockets: %s. Raise this user's limits. [GEN516]",
           strerror(errno));
  }
}

bool can_shut_other_sockets(void) {
  struct landlock_reach reach = landlock_reach();
  grant_system();
  return reach.named_sockets || (reach.files && can_enter_view(view_of_grants()));
}

static bool has_writable_mount(void) {
  for (int i = 0; i < policy.mount_count; i++) {
    if (policy.mounts[i].kind != READ_ONLY && policy.mounts[i].kind != TRUSTED) return true;
  }
  return false;
}

static void require(bool present, const char *part, const char *remedy) {
  if (present || policy.insecure_partial_jail) return;
  refuse("This system lacks %s (%s), so the enclave cannot be jailed. %s, or accept that with "
         "<Backend insecurePartialJail=\"true\"> in genet.xml. [GEN510]", part, strerror(errno), remedy);
}

void enter_jail(const char *folder, const char *gramine_loader) {
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "no_new_privs", "Use Linux 5.13 or later");
  list_grants(folder, gramine_loader);
  int rules = landlock_begin();
  for (int i = 0; rules >= 0 && i < grant_count; i++) {
    landlock_allow(rules, granted_paths[i], granted_rights[i]);
  }
  require(rules >= 0 && landlock_enforce(rules) == 0, "Landlock",
          "Use Linux 5.13 or later with Landlock enabled (RHEL has it from 9.6)");
  struct seccomp_grants grants = {.gramine = gramine_loader != NULL,
                                  .sgx = policy.backend == SGX,
                                  .file_attributes = has_writable_mount()};
  require(seccomp_enforce(grants) == 0, "seccomp filters", "Use a kernel that has them");
}
