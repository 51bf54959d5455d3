/* Starts and ends the enclave's process, for the host. ProcessBuilder cannot pass descriptors. */
#include <errno.h>
#include <fcntl.h>
#include <jni.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "descriptors.h"
#include "layout.h"

#define CHILD(name) Java_dev_genet_internal_host_ChildProcess_##name

/* Running the launcher through the loader means that it needs no execute permission. */
#if defined(__x86_64__)
#define LOADER "/lib64/ld-linux-x86-64.so.2"
#elif defined(__aarch64__)
#define LOADER "/lib/ld-linux-aarch64.so.1"
#else
#error "Genet runs on Linux, on x86-64 or AArch64."
#endif

enum { MEMORY, TO_CHILD_READ, TO_CHILD_WRITE, TO_HOST_READ, TO_HOST_WRITE, WORDS_READ, WORDS_WRITE,
       DESCRIPTORS };

static int open_descriptors(int fds[DESCRIPTORS]) {
  fds[MEMORY] = memfd_create("genet-channel", MFD_CLOEXEC);
  if (fds[MEMORY] < 0 || ftruncate(fds[MEMORY], SHARED_BYTES) ||
      pipe2(&fds[TO_CHILD_READ], O_CLOEXEC) || pipe2(&fds[TO_HOST_READ], O_CLOEXEC) ||
      pipe2(&fds[WORDS_READ], O_CLOEXEC | O_NONBLOCK)) {
    return errno;
  }
  /* Moved clear of the child's fixed numbers, so that no dup2 overwrites another's source. */
  for (int i = 0; i < DESCRIPTORS; i++) {
    int moved = fcntl(fds[i], F_DUPFD_CLOEXEC, FD_FIRST_FREE);
    if (moved < 0) return errno;
    close(fds[i]);
    fds[i] = moved;
  }
  return 0;
}

static int start(pid_t *pid, const int fds[DESCRIPTORS], char *launcher, char *folder, char *digest) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, fds[MEMORY], FD_MEMORY);
  posix_spawn_file_actions_adddup2(&actions, fds[TO_CHILD_READ], FD_BELL_IN);
  posix_spawn_file_actions_adddup2(&actions, fds[TO_HOST_WRITE], FD_BELL_OUT);
  posix_spawn_file_actions_adddup2(&actions, fds[WORDS_WRITE], FD_LAST_WORDS);

  /* In its own session Ctrl-C does not reach it, so the host's shutdown hooks can still call it. */
  posix_spawnattr_t attributes;
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

  char *arguments[] = {LOADER, launcher, folder, digest, NULL};
  char *environment[] = {NULL};
  int error = posix_spawn(pid, LOADER, &actions, &attributes, arguments, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

JNIEXPORT void JNICALL CHILD(spawn)(JNIEnv *env, jclass owner, jbyteArray words, jintArray result) {
  (void)owner;
  char *launcher = (char *)(*env)->GetByteArrayElements(env, words, NULL);
  if (launcher == NULL) return;
  char *folder = launcher + strlen(launcher) + 1;
  char *digest = folder + strlen(folder) + 1;
  int fds[DESCRIPTORS] = {-1, -1, -1, -1, -1, -1, -1};
  pid_t pid = 0;
  int error = open_descriptors(fds);
  if (!error) error = start(&pid, fds, launcher, folder, digest);
  (*env)->ReleaseByteArrayElements(env, words, (jbyte *)launcher, JNI_ABORT);

  for (int i = 0; i < DESCRIPTORS; i++) {
    int childs_end = i == TO_CHILD_READ || i == TO_HOST_WRITE || i == WORDS_WRITE;
    if (fds[i] >= 0 && (error || childs_end)) close(fds[i]);
  }
  if (error) {
    (*env)->ThrowNew(env, (*env)->FindClass(env, "java/io/IOException"), strerror(error));
    return;
  }
  jint kept[] = {pid, fds[MEMORY], fds[TO_HOST_READ], fds[TO_CHILD_WRITE], fds[WORDS_READ]};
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

JNIEXPORT jint JNICALL CHILD(read)(JNIEnv *env, jclass owner, jint fd, jbyteArray target) {
  (void)owner;
  jbyte bytes[4096];
  size_t room = (size_t)(*env)->GetArrayLength(env, target);
  ssize_t count = read(fd, bytes, room < sizeof bytes ? room : sizeof bytes);
  if (count <= 0) return 0;
  (*env)->SetByteArrayRegion(env, target, 0, (jsize)count, bytes);
  return (jint)count;
}

JNIEXPORT void JNICALL CHILD(close)(JNIEnv *env, jclass owner, jint fd) {
  (void)env, (void)owner;
  close(fd);
}
