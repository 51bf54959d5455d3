/* Runs a command to which the kernel reports Landlock's version 1. Usage: first_landlock COMMAND... */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LANDLOCK_CREATE_RULESET = 444, ASK_VERSION = 1 };

static _Noreturn void answer(int questions) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (;;) {
    struct seccomp_notif question = {0};
    if (ioctl(questions, SECCOMP_IOCTL_NOTIF_RECV, &question) == 0) {
      ioctl(questions, SECCOMP_IOCTL_NOTIF_SEND, &(struct seccomp_notif_resp){.id = question.id, .val = 1});
    }
  }
}

int main(int count, char **words) {
  struct sock_filter asks_version[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, LANDLOCK_CREATE_RULESET, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JEQ, ASK_VERSION, 0, 1),
      BPF_STMT(BPF_RET, SECCOMP_RET_USER_NOTIF),
      BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
  if (count < 2 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return 2;
  int questions = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                               &(struct sock_fprog){6, asks_version});
  if (questions < 0) return 2;
  if (fork() == 0) answer(questions);
  execvp(words[1], words + 1);
  return 2;
}
