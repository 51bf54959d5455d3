#include "seccomp.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#else
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#define ALLOW SECCOMP_RET_ALLOW
#define FAIL(error) (SECCOMP_RET_ERRNO | (error))
#define ALL_BITS UINT32_MAX
#define EACH(name, ...) \
  for (const uint32_t name##s[] = {__VA_ARGS__}, *name = name##s; name < (&name##s)[1]; name++)

enum { SOCKET_KIND = 0xf, IOCTL_GROUP = 0xff00, SGX_IOCTLS = 0xa400 };

/* Options of prctl, which the headers of older systems lack. */
enum { SVE_SET_LENGTH = 50, SVE_GET_LENGTH = 51, SME_GET_LENGTH = 64 };

static struct sock_filter program[1024];
static unsigned short length;

static void add(uint16_t code, uint32_t operand, uint8_t skip_if, uint8_t skip_unless) {
  program[length++] = (struct sock_filter){code, skip_if, skip_unless, operand};
}

static void load(size_t offset) { add(BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0); }

/* Between rules the accumulator holds the call's number. The first rule that fits decides. */
static void always(uint32_t call, uint32_t action) {
  add(BPF_JMP | BPF_JEQ, call, 0, 1);
  add(BPF_RET, action, 0, 0);
}

/* Looks at the low half of an argument, which is all that the kernel reads of an int. */
static void when(uint32_t call, int argument, uint32_t mask, uint32_t value, uint32_t action) {
  add(BPF_JMP | BPF_JEQ, call, 0, 5);
  load(offsetof(struct seccomp_data, args[argument]));
  add(BPF_ALU | BPF_AND, mask, 0, 0);
  add(BPF_JMP | BPF_JEQ, value, 0, 1);
  add(BPF_RET, action, 0, 0);
  load(offsetof(struct seccomp_data, nr));
}

static void allow_memory_threads_and_time(void) {
  EACH(call, SYS_futex, SYS_mmap, SYS_munmap, SYS_mprotect, SYS_mremap, SYS_madvise, SYS_msync,
       SYS_mincore, SYS_brk, SYS_membarrier, SYS_memfd_create, SYS_exit, SYS_exit_group,
       SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
       SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
       SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_clock_gettime,
       SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
       SYS_getrusage, SYS_getrlimit, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid,
       SYS_getgid, SYS_getegid, SYS_getpriority, SYS_getcpu, SYS_getrandom, SYS_sysinfo, SYS_uname) {
    always(*call, ALLOW);
  }
  when(SYS_clone, 0, CLONE_THREAD, CLONE_THREAD, ALLOW);
  when(SYS_prlimit64, 0, ALL_BITS, 0, ALLOW);
  EACH(call, SYS_kill, SYS_tgkill) when(*call, 0, ALL_BITS, (uint32_t)getpid(), ALLOW);
  EACH(option, PR_SET_NAME, PR_GET_NAME) when(SYS_prctl, 0, ALL_BITS, *option, ALLOW);
  /* On AArch64, HotSpot asks for the length of its thread's vectors, and may shorten them. */
  EACH(option, SVE_SET_LENGTH, SVE_GET_LENGTH, SME_GET_LENGTH) {
    when(SYS_prctl, 0, ALL_BITS, *option, ALLOW);
  }
}

static void allow_descriptors(void) {
  EACH(call, SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek,
       SYS_close, SYS_dup, SYS_dup3, SYS_fstat, SYS_fstatfs, SYS_fsync, SYS_fdatasync,
       SYS_ftruncate, SYS_fallocate, SYS_fadvise64, SYS_flock, SYS_sendfile, SYS_getdents64,
       SYS_fgetxattr, SYS_flistxattr, SYS_pipe2, SYS_eventfd2, SYS_ppoll, SYS_epoll_create1,
       SYS_epoll_ctl, SYS_epoll_pwait, SYS_inotify_init1) {
    always(*call, ALLOW);
  }
  /* The others can aim signals at any process. */
  EACH(command, F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK,
       F_SETLKW, F_OFD_SETLK) {
    when(SYS_fcntl, 1, ALL_BITS, *command, ALLOW);
  }
  EACH(request, FIONREAD, FIONBIO, TCGETS) when(SYS_ioctl, 1, ALL_BITS, *request, ALLOW);
  /* The JDK's file channels need a pair of sockets. Such a pair leads nowhere else. */
  when(SYS_socketpair, 1, SOCKET_KIND, SOCK_STREAM, ALLOW);
#if defined(__x86_64__)
  EACH(call, SYS_dup2, SYS_pipe, SYS_poll, SYS_epoll_wait, SYS_time) always(*call, ALLOW);
#endif
}

/* Landlock confines these, but for the lookups. Before Linux 6.2 it does not see truncation. */
static void allow_paths(void) {
  when(SYS_openat, 2, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC, FAIL(EACCES));
  when(SYS_openat, 2, O_ACCMODE, O_ACCMODE, FAIL(EACCES));
  EACH(call, SYS_openat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_readlinkat,
       SYS_getcwd, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_linkat, SYS_symlinkat) {
    always(*call, ALLOW);
  }
#if defined(__x86_64__)
  when(SYS_open, 1, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC, FAIL(EACCES));
  when(SYS_open, 1, O_ACCMODE, O_ACCMODE, FAIL(EACCES));
  EACH(call, SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir,
       SYS_unlink, SYS_rename, SYS_link, SYS_symlink) {
    always(*call, ALLOW);
  }
#endif
}

/* Only through a descriptor, so that Landlock has seen the path. */
static void allow_file_attributes(void) {
  EACH(call, SYS_fchmod, SYS_fchown) always(*call, ALLOW);
  add(BPF_JMP | BPF_JEQ, SYS_utimensat, 0, 8);
  load(offsetof(struct seccomp_data, args[1]));
  add(BPF_MISC | BPF_TAX, 0, 0, 0);
  load(offsetof(struct seccomp_data, args[1]) + sizeof(uint32_t));
  add(BPF_ALU | BPF_OR | BPF_X, 0, 0, 0);
  add(BPF_JMP | BPF_JEQ, 0, 0, 1);
  add(BPF_RET, ALLOW, 0, 0);
  add(BPF_RET, FAIL(EPERM), 0, 0);
  load(offsetof(struct seccomp_data, nr));
}

/* Gramine builds its pipes from local sockets. Landlock lets only its loader be executed. */
static void allow_gramine(bool sgx) {
  EACH(call, SYS_execve, SYS_bind, SYS_listen, SYS_accept4, SYS_connect, SYS_sendmsg, SYS_recvmsg,
       SYS_shutdown, SYS_getsockname, SYS_getsockopt, SYS_setsockopt, SYS_personality) {
    always(*call, ALLOW);
  }
  EACH(kind, SOCK_DGRAM, SOCK_RAW, SOCK_SEQPACKET) when(SYS_socket, 1, SOCKET_KIND, *kind, FAIL(EPERM));
  when(SYS_socket, 0, ALL_BITS, AF_UNIX, ALLOW);
  EACH(option, PR_SET_NO_NEW_PRIVS, PR_SET_SECCOMP) when(SYS_prctl, 0, ALL_BITS, *option, ALLOW);
  /* It pins each new thread to the cores that the process has anyway, and insists on success. */
  always(SYS_sched_setaffinity, FAIL(0));
  if (sgx) when(SYS_ioctl, 1, IOCTL_GROUP, SGX_IOCTLS, ALLOW);
#if defined(__x86_64__)
  always(SYS_arch_prctl, ALLOW);
#endif
}

/* Whatever else fails as if the kernel lacked it, so that libraries take their older paths. */
static void explain_the_rest(void) {
  EACH(call, SYS_socket, SYS_socketpair, SYS_clone, SYS_execve, SYS_execveat, SYS_kill, SYS_tgkill,
       SYS_fchmod, SYS_fchown, SYS_utimensat, SYS_inotify_add_watch, SYS_fsetxattr) {
    always(*call, FAIL(EPERM));
  }
#if defined(__x86_64__)
  EACH(call, SYS_fork, SYS_vfork) always(*call, FAIL(EPERM));
#endif
  add(BPF_RET, FAIL(ENOSYS), 0, 0);
}

int seccomp_enforce(struct seccomp_grants grants) {
  load(offsetof(struct seccomp_data, arch));
  add(BPF_JMP | BPF_JEQ, ARCHITECTURE, 1, 0);
  add(BPF_RET, FAIL(ENOSYS), 0, 0);
  load(offsetof(struct seccomp_data, nr));
  allow_memory_threads_and_time();
  allow_descriptors();
  allow_paths();
  if (grants.file_attributes) allow_file_attributes();
  if (grants.gramine) allow_gramine(grants.sgx);
  explain_the_rest();
  struct sock_fprog filter = {length, program};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0, 0);
}
