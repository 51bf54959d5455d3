/* Runs a command as on a lesser system. Usage: restricted landlock|ptrace COMMAND... */
#include <errno.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { LANDLOCK_CREATE_RULESET = 444, PERFMON = 38 };

int main(int count, char **words) {
  struct sock_filter without_landlock[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, LANDLOCK_CREATE_RULESET, 0, 1),
      BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
  if (count < 3) return 2;
  if (strcmp(words[1], "ptrace") == 0) {
    /* Each of these lets root read any process. Other users never had them. */
    int rights[] = {CAP_SYS_PTRACE, CAP_SYS_ADMIN, PERFMON};
    for (size_t i = 0; i < sizeof rights / sizeof *rights; i++) prctl(PR_CAPBSET_DROP, rights[i], 0, 0, 0);
  } else if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
             prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, without_landlock})) {
    return 2;
  }
  execvp(words[2], words + 2);
  return 2;
}
