/* Runs a command as on a lesser system. Usage: restricted landlock|socket-rules|ptrace COMMAND... */
#include <errno.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LANDLOCK_CREATE_RULESET = 444, PERFMON = 38 };

enum { ASK_VERSION = 1, WITHOUT_SOCKET_RULES = 5 };

/* A child answers each question about Landlock's version, for as long as the command runs. */
static int report_old_landlock(void) {
  struct sock_filter pass_on_question[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, LANDLOCK_CREATE_RULESET, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JEQ, ASK_VERSION, 0, 1),
      BPF_STMT(BPF_RET, SECCOMP_RET_USER_NOTIF), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return -1;
  int questions = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                               &(struct sock_fprog){6, pass_on_question});
  if (questions < 0 || fork() != 0) return questions;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (;;) {
    struct seccomp_notif question = {0};
    if (ioctl(questions, SECCOMP_IOCTL_NOTIF_RECV, &question)) _exit(1);
    ioctl(questions, SECCOMP_IOCTL_NOTIF_SEND,
          &(struct seccomp_notif_resp){.id = question.id, .val = WITHOUT_SOCKET_RULES});
  }
}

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
  } else if (strcmp(words[1], "socket-rules") == 0) {
    if (report_old_landlock() < 0) return 2;
  } else if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
             prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, without_landlock})) {
    return 2;
  }
  execvp(words[2], words + 2);
  return 2;
}
