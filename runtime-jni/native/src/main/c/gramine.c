#include "gramine.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "descriptors.h"
#include "jail/jail.h"
#include "policy.h"
#include "refuse.h"
#include "sealing.h"
#include "sgx.h"

/*
 * A measured manifest can name no path that differs between launches. So Gramine runs in
 * /proc/self/fd, where a descriptor's number leads to its file or folder.
 */
enum { FD_FOLDER = FD_FIRST_FREE, FD_WORKING_FOLDER, FD_PRODUCT_KEY, FD_LAUNCHER };

static void move_to(int number, int fd, const char *what) {
  if (fd < 0 || (fd != number && (dup2(fd, number) < 0 || close(fd)))) {
    refuse("Gramine cannot be given %s: %s. [GEN540]", what, strerror(errno));
  }
}

/* Gramine starts only a file that is marked executable, and the folder need not keep modes. */
static int copy_launcher(void) {
  int copy = memfd_create("genet-launcher", 0);
  int original = openat(FD_FOLDER, "runtime/genet/launcher", O_RDONLY);
  ssize_t sent;
  while ((sent = sendfile(copy, original, NULL, 1 << 20)) > 0) {
  }
  return sent < 0 || close(original) ? -1 : copy;
}

static void open_folders(const char *folder) {
  move_to(FD_FOLDER, open(folder, O_PATH), folder);
  move_to(FD_WORKING_FOLDER, open(".", O_PATH), "the working directory");
}

void open_for_gramine(const char *folder) {
  open_folders(folder);
  int key = memfd_create("genet-key", 0);
  move_to(FD_PRODUCT_KEY, write(key, product_key, KEY_BYTES) == KEY_BYTES ? key : -1, "its key");
  move_to(FD_LAUNCHER, copy_launcher(), "the launcher");
  /* The one pipe of the host's that Gramine reads. */
  move_to(STDIN_FILENO, dup(FD_BELL_IN), "its bell");
  /* The other bell is a terminal, whose end must leave time for shutdown hooks. */
  signal(SIGHUP, SIG_IGN);
}

void become_gramine(const char *folder, char *loader, char *pal) {
  if (policy.insecure_key_file != NULL && access(policy.insecure_key_file, R_OK)) {
    refuse("The key file %s cannot be read: %s. Gramine needs it before it starts. [GEN541]",
           policy.insecure_key_file, strerror(errno));
  }
  char *working_folder = getcwd(NULL, 0);
  if (policy.insecure_key_file != NULL && *policy.insecure_key_file != '/') {
    policy.insecure_key_file = formatted("%s/%s", working_folder, policy.insecure_key_file);
  }
  hide_other_sockets(folder, loader);
  open_folders(folder);
  if (chdir("/proc/self/fd")) refuse("Genet needs /proc: %s. [GEN510]", strerror(errno));
  enter_jail(folder, loader);
  char *application = formatted("%d/runtime/gramine/enclave", FD_FOLDER);
  execve(loader, (char *[]){loader, pal, "init", application, NULL}, (char *[]){NULL});
  refuse("Gramine's %s cannot be run: %s. Install Gramine again. [GEN540]", loader, strerror(errno));
}

static void adopt(int number, int flags) {
  char *path = formatted("/genet/host/%d", number);
  move_to(number, open(path, flags), path);
}

void adopt_descriptors(void) {
  adopt(FD_LAST_WORDS, O_WRONLY);
  adopt(FD_MEMORY, O_RDWR);
  move_to(FD_BELL_IN, dup(STDIN_FILENO), "its bell");
  move_to(STDIN_FILENO, open("/dev/null", O_RDONLY), "an empty input");
  adopt(FD_BELL_OUT, O_WRONLY);
}

void adopt_sealing(void) {
  if (policy.backend == SGX) {
    if (access("/dev/attestation/report", F_OK)) refuse("It was built for SGX, and runs without. [GEN542]");
    struct sgx_report report = sgx_own_report();
    const char *stranger = sgx_mismatch(&report, &policy);
    if (stranger != NULL) {
      refuse("The CPU reports %s. Restore runtime/gramine/enclave.sig as the build wrote it. [GEN543]", stranger);
    }
    return;
  }
  adopt(FD_PRODUCT_KEY, O_RDONLY);
  if (read(FD_PRODUCT_KEY, product_key, KEY_BYTES) != KEY_BYTES) refuse("It got no sealing key. [GEN525]");
  close(FD_PRODUCT_KEY);
}
