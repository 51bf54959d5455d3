/* Tries, from inside an enclave, what Java cannot. Signal 0 only asks whether one may be sent. */
#include <errno.h>
#include <fcntl.h>
#include <jni.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

static const char *outcome(long result) { return result < 0 ? "no" : "yes"; }

JNIEXPORT jstring JNICALL Java_com_example_mounts_Inside_probe(JNIEnv *env, jclass owner) {
  (void)owner;
  struct rlimit cores;
  getrlimit(RLIMIT_CORE, &cores);
  pid_t child = fork();
  if (child == 0) _exit(0);
  char text[200];
  snprintf(text, sizeof text, "fork %s, signal %s, socket %s, dumpable %s, shrink %s, core %d",
           outcome(child), outcome(kill(getppid(), 0)), outcome(socket(AF_UNIX, SOCK_STREAM, 0)),
           outcome(prctl(PR_SET_DUMPABLE, 1)), outcome(ftruncate(3, 0)), (int)cores.rlim_max);
  return (*env)->NewStringUTF(env, text);
}
