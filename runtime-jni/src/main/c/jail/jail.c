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
#include "seccomp.h"

/* What HotSpot, the JDK and Gramine read to size themselves, and to find the system's libraries. */
static const char *const ABOUT_THE_MACHINE[] = {
    "/proc/self", "/proc/cgroups", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat",
    "/proc/sys/vm/mmap_min_addr", "/sys/fs/cgroup", "/sys/devices/system/cpu",
    "/sys/devices/system/node", "/sys/kernel/mm/transparent_hugepage", "/dev/random",
    "/dev/urandom", "/dev/zero", "/etc/ld.so.cache", "/etc/localtime", "/etc/timezone",
    "/etc/passwd" /* for user.name and user.home */};

static void allow_system(int rules) {
  for (size_t i = 0; i < sizeof ABOUT_THE_MACHINE / sizeof *ABOUT_THE_MACHINE; i++) {
    landlock_allow(rules, ABOUT_THE_MACHINE[i], MAY_READ);
  }
  landlock_allow(rules, "/dev/null", MAY_READ | MAY_WRITE);
  Dl_info libc;
  if (dladdr((void *)gnu_get_libc_version(), &libc)) {
    landlock_allow(rules, dirname(formatted("%s", libc.dli_fname)), MAY_READ);
  }
}

static void allow_gramine(int rules, const char *loader) {
  landlock_allow(rules, dirname(formatted("%s", loader)), MAY_READ);
  landlock_allow(rules, loader, MAY_READ | MAY_RUN);
  landlock_allow(rules, formatted("/proc/self/fd/%d", FD_BELL_OUT), MAY_READ | MAY_WRITE);
  if (policy.backend == SGX) {
    landlock_allow(rules, ELF_LOADER, MAY_READ | MAY_RUN);
    landlock_allow(rules, "/dev/sgx_enclave", MAY_READ | MAY_WRITE | MAY_CONTROL);
    landlock_allow(rules, "/var/run/aesmd/aesm.socket", MAY_CONNECT);
  }
}

static void allow_mounts(int rules) {
  if (policy.insecure_key_file != NULL) landlock_allow(rules, policy.insecure_key_file, MAY_READ);
  for (int i = 0; i < policy.mount_count; i++) {
    enum mount_kind kind = policy.mounts[i].kind;
    unsigned changes = kind == READ_ONLY || kind == TRUSTED ? 0 : MAY_WRITE;
    landlock_allow(rules, policy.mounts[i].real, MAY_READ | changes | (kind == PLAIN ? MAY_LINK : 0));
  }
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
         "<Backend insecurePartialJail=\"true\"> in genet.xml.", part, strerror(errno), remedy);
}

void enter_jail(const char *folder, const char *gramine_loader) {
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "no_new_privs", "Use Linux 5.13 or later");
  int rules = landlock_begin();
  if (rules >= 0) {
    landlock_allow(rules, folder, MAY_READ);
    allow_system(rules);
    allow_mounts(rules);
    if (gramine_loader != NULL) allow_gramine(rules, gramine_loader);
  }
  require(rules >= 0 && landlock_enforce(rules) == 0, "Landlock",
          "Use Linux 5.13 or later with Landlock enabled");
  struct seccomp_grants grants = {.gramine = gramine_loader != NULL,
                                  .sgx = policy.backend == SGX,
                                  .file_attributes = has_writable_mount()};
  require(seccomp_enforce(grants) == 0, "seccomp filters", "Use a kernel that has them");
}
