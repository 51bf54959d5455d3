/* The enclave's process: checks its folder against the signed list, enters the jail, and serves. */
#include <errno.h>
#include <locale.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "aesmd.h"
#include "descriptors.h"
#include "folders.h"
#include "gramine.h"
#include "integrity.h"
#include "jail/jail.h"
#include "jail/landlock.h"
#include "jail/seccomp.h"
#include "jvm.h"
#include "kept/inside_gramine.h"
#include "mounts/descriptor.h"
#include "mounts/mount_key.h"
#include "mounts/mover.h"
#include "mounts/place.h"
#include "mounts/temporary.h"
#include "policy.h"
#include "refuse.h"
#include "sealing.h"
#include "sgx.h"

/* The arguments, as ChildProcess.java gives them. The last two are empty without Gramine. */
enum { FOLDER = 1, LIST_DIGEST, SEALING_KEY, SCRATCH_FOLDER, GRAMINE_LOADER, GRAMINE_PAL, ARGUMENTS };

/* In the memory of Gramine's enclave. */
#define COPY_OF_BUILD INSIDE_TEMPORARY "/build"
#define TEMPORARY_FILES INSIDE_TEMPORARY "/files"

enum { SECONDS_FOR_SHUTDOWN_HOOKS = 1 };

static void prepare_for_jvm(const char *folder) {
  signal(SIGPIPE, SIG_IGN);
  clearenv();
  /* The JDK takes the encoding of file names from there. */
  setenv("LC_CTYPE", "C.UTF-8", 1);
  if (policy.backend != PROCESS) setenv("LOCPATH", INSIDE_FOLDER "/runtime/gramine/locale", 1);
  if (setlocale(LC_ALL, "") == NULL && policy.backend != PROCESS) refuse_reading("runtime/gramine/locale");
#ifdef M_ARENA_MAX
  /* glibc would reserve 64 MB eight times for each core, and a container may count that. */
  mallopt(M_ARENA_MAX, 4);
#endif
  load_system_libraries(folder);
}

static _Noreturn void serve(const char *folder, const char *temporary_folder) {
  unlock_sealed_mounts();
  protect_mounts();
  atexit(save_open_files);
  start_jvm(folder, temporary_folder);

  /* However stuck the JVM may be, this process does not outlive the host. */
  struct pollfd host = {.fd = FD_BELL_IN, .events = 0};
  while (poll(&host, 1, -1) <= 0) {
  }
  sleep(SECONDS_FOR_SHUTDOWN_HOOKS);
  save_open_files();
  _exit(0);
}

static _Noreturn void launch(char **arguments) {
  const char *folder = realpath(arguments[FOLDER], NULL);
  if (folder == NULL) refuse_reading(arguments[FOLDER]);
  if (prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) || setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0})) {
    refuse("Its memory cannot be kept from other processes: %s. [GEN510]", strerror(errno));
  }
  /* The loader would take a library that got the program's number for the program. */
  close_from(FD_PROGRAM + 1);
  check_folder(folder, arguments[LIST_DIGEST], *arguments[GRAMINE_LOADER] == '\0');
  read_policy(folder);
  find_mounts();
  claim_encrypted_mounts();
  if (policy.backend != PROCESS) {
    if (policy.seals && policy.backend != SGX) load_product_key(arguments[SEALING_KEY]);
    if (policy.backend == SGX) require_aesmd(read_text(folder, "runtime/gramine/enclave.manifest.sgx"), AESMD_SOCKET);
    open_for_gramine(folder);
    become_gramine(folder, arguments[GRAMINE_LOADER], arguments[GRAMINE_PAL]);
  }
  /* These fork, so they come before any key is in memory. */
  const char *temporary_folder = make_temporary_folder(arguments[SCRATCH_FOLDER]);
  start_mover();
  if (policy.seals) load_product_key(arguments[SEALING_KEY]);
  prepare_for_jvm(folder);
  enter_jail(folder, NULL);
  load_jvm(folder);
  serve(folder, temporary_folder);
}

/* Gramine checks each file against the manifest as it is opened. */
static _Noreturn void launch_inside_gramine(void) {
  adopt_descriptors();
  read_policy(INSIDE_FOLDER);
  adopt_sealing();
  find_mounts();
  prepare_for_jvm(INSIDE_FOLDER);
  copy_build(INSIDE_FOLDER, COPY_OF_BUILD);
  load_jvm(INSIDE_FOLDER);
  if (make_folders(TEMPORARY_FILES, 0700)) refuse_copy(TEMPORARY_FILES);
  mount_temporary_folder(TEMPORARY_FILES);
  serve(COPY_OF_BUILD, TEMPORARY_FILES);
}

/* For genet doctor: a line for each part that this machine has. */
static int probe(void) {
  if (sgx_has_edmm()) puts("edmm");
  if (can_shut_other_sockets()) puts("other-sockets");
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return 0;
  int rules = landlock_begin();
  if (rules >= 0 && landlock_enforce(rules) == 0) puts("landlock");
  if (seccomp_enforce((struct seccomp_grants){0}) == 0) puts("seccomp");
  return 0;
}

int main(int count, char **arguments) {
  /* An operator sends it to any JVM for a thread dump. Helper processes and Gramine inherit this. */
  signal(SIGQUIT, SIG_IGN);
  if (count == ARGUMENTS) launch(arguments);
  if (count == 2 && strcmp(arguments[1], "inside-gramine") == 0) launch_inside_gramine();
  if (count == 2 && strcmp(arguments[1], "probe") == 0) return probe();
  refuse("The launcher is started by host.jar. [GEN505]");
}
