/* Starts and ends the enclave's process, for the host. ProcessBuilder cannot pass descriptors. */
#include <errno.h>
#include <fcntl.h>
#include <jni.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../layout.h"

#define CHILD(name) Java_dev_genet_internal_host_ChildProcess_##name

enum { LOADERS_ARGUMENTS = 4, MOST_ARGUMENTS = 16 };

enum { MEMORY, TO_CHILD_READ, TO_CHILD_WRITE, TO_HOST_READ, TO_HOST_WRITE, WORDS, PROGRAM, DESCRIPTORS };

/* Of a fixed size: an enclave that could shrink it would crash its host. */
static int open_memory(int *fd, const char *name, off_t bytes) {
  *fd = memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING);
  return *fd < 0 || ftruncate(*fd, bytes) ||
         fcntl(*fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL);
}

/* Like a pipe. Gramine opens no pipe of the host's but standard input and output. */
static int open_terminal(int ends[2]) {
  struct termios settings;
  ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (ends[0] < 0 || unlockpt(ends[0])) return -1;
  ends[1] = ioctl(ends[0], TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (ends[1] < 0 || tcgetattr(ends[1], &settings)) return -1;
  cfmakeraw(&settings);
  return tcsetattr(ends[1], TCSANOW, &settings);
}

/* The launcher runs from the bytes that the host has checked, whatever becomes of their file. */
static int open_program(int *fd, const void *bytes, size_t length) {
  return open_memory(fd, "genet-launcher", (off_t)length) || write(*fd, bytes, length) != (ssize_t)length;
}

static int open_descriptors(int fds[DESCRIPTORS], const void *program, size_t length, bool for_gramine) {
  if (open_memory(&fds[MEMORY], "genet-channel", SHARED_BYTES) || open_program(&fds[PROGRAM], program, length) ||
      open_memory(&fds[WORDS], "genet-last-words", LAST_WORDS_BYTES) ||
      pipe2(&fds[TO_CHILD_READ], O_CLOEXEC) ||
      (for_gramine ? open_terminal(&fds[TO_HOST_READ]) : pipe2(&fds[TO_HOST_READ], O_CLOEXEC))) {
    return errno;
  }
  /* Moved clear of the child's fixed numbers, so that no dup2 overwrites another's source. */
  for (int i = 0; i < DESCRIPTORS; i++) {
    int moved = fcntl(fds[i], F_DUPFD_CLOEXEC, FD_PROGRAM + 1);
    if (moved < 0) return errno;
    close(fds[i]);
    fds[i] = moved;
  }
  return 0;
}

static int start(pid_t *pid, const int fds[DESCRIPTORS], char **arguments) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, fds[MEMORY], FD_MEMORY);
  posix_spawn_file_actions_adddup2(&actions, fds[TO_CHILD_READ], FD_BELL_IN);
  posix_spawn_file_actions_adddup2(&actions, fds[TO_HOST_WRITE], FD_BELL_OUT);
  posix_spawn_file_actions_adddup2(&actions, fds[WORDS], FD_LAST_WORDS);
  posix_spawn_file_actions_adddup2(&actions, fds[PROGRAM], FD_PROGRAM);

  /* In its own session Ctrl-C does not reach it, so the host's shutdown hooks can still call it. */
  posix_spawnattr_t attributes;
  sigset_t blocked; /* until the launcher can ignore it */
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGQUIT);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

  char *environment[] = {NULL};
  int error = posix_spawn(pid, ELF_LOADER, &actions, &attributes, arguments, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

JNIEXPORT void JNICALL CHILD(spawn)(JNIEnv *env, jclass owner, jbyteArray launcher, jbyteArray words,
                                    jboolean for_gramine, jintArray result) {
  (void)owner;
  jbyte *program = (*env)->GetByteArrayElements(env, launcher, NULL);
  jbyte *text = program == NULL ? NULL : (*env)->GetByteArrayElements(env, words, NULL);
  if (text == NULL) return;
  _Static_assert(FD_PROGRAM == 7, "the number in the program's path");
  char *arguments[MOST_ARGUMENTS + 1] = {ELF_LOADER, "--library-path", OWN_DESCRIPTORS, OWN_DESCRIPTORS "/7"};
  char *next = (char *)text, *end = next + (*env)->GetArrayLength(env, words);
  for (int i = LOADERS_ARGUMENTS; i < MOST_ARGUMENTS && next < end; next += strlen(next) + 1) arguments[i++] = next;
  int fds[DESCRIPTORS] = {-1, -1, -1, -1, -1, -1, -1};
  pid_t pid = 0;
  int error = open_descriptors(fds, program, (size_t)(*env)->GetArrayLength(env, launcher), for_gramine);
  if (!error) error = start(&pid, fds, arguments);
  (*env)->ReleaseByteArrayElements(env, words, text, JNI_ABORT);
  (*env)->ReleaseByteArrayElements(env, launcher, program, JNI_ABORT);

  for (int i = 0; i < DESCRIPTORS; i++) {
    int childs_end = i == TO_CHILD_READ || i == TO_HOST_WRITE || i == PROGRAM;
    if (fds[i] >= 0 && (error || childs_end)) close(fds[i]);
  }
  if (error) {
    (*env)->ThrowNew(env, (*env)->FindClass(env, "java/io/IOException"), strerror(error));
    return;
  }
  jint kept[] = {pid, fds[MEMORY], fds[TO_HOST_READ], fds[TO_CHILD_WRITE], fds[WORDS]};
  (*env)->SetIntArrayRegion(env, result, 0, sizeof kept / sizeof kept[0], kept);
}

JNIEXPORT jint JNICALL CHILD(reap)(JNIEnv *env, jclass owner, jint pid) {
  (void)env, (void)owner;
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

JNIEXPORT void JNICALL CHILD(kill)(JNIEnv *env, jclass owner, jint pid) {
  (void)env, (void)owner;
  kill(pid, SIGKILL);
}

/* WNOWAIT leaves the news in place, for as long as the process stays stopped. */
JNIEXPORT jboolean JNICALL CHILD(isStopped)(JNIEnv *env, jclass owner, jint pid) {
  (void)env, (void)owner;
  siginfo_t news = {0};
  return waitid(P_PID, (id_t)pid, &news, WSTOPPED | WNOHANG | WNOWAIT) == 0 && news.si_pid != 0;
}

JNIEXPORT jint JNICALL CHILD(read)(JNIEnv *env, jclass owner, jint fd, jbyteArray target) {
  (void)owner;
  jbyte bytes[LAST_WORDS_BYTES];
  size_t room = (size_t)(*env)->GetArrayLength(env, target);
  ssize_t count = pread(fd, bytes, room < sizeof bytes ? room : sizeof bytes, 0);
  if (count <= 0) return 0;
  count = (ssize_t)strnlen((char *)bytes, (size_t)count);
  (*env)->SetByteArrayRegion(env, target, 0, (jsize)count, bytes);
  return (jint)count;
}

JNIEXPORT void JNICALL CHILD(close)(JNIEnv *env, jclass owner, jint fd) {
  (void)env, (void)owner;
  close(fd);
}
