/* What the enclave needs of its own process that Java does not offer. */
#include <errno.h>
#include <jni.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "descriptors.h"
#include "services.h"

#define PROCESS(name) Java_dev_genet_internal_enclave_OwnProcess_##name

/* Allocates nothing on the Java heap, which may be full. */
JNIEXPORT void JNICALL PROCESS(die)(JNIEnv *env, jclass owner, jbyteArray reason) {
  (void)owner;
  jbyte text[LAST_WORDS_BYTES];
  jsize length = (*env)->GetArrayLength(env, reason);
  if (length > (jsize)sizeof text) length = sizeof text;
  (*env)->GetByteArrayRegion(env, reason, 0, length, text);
  _exit(write(FD_LAST_WORDS, text, (size_t)length) < 0 ? 2 : 1);
}

JNIEXPORT void JNICALL PROCESS(putVariable)(JNIEnv *env, jclass owner, jbyteArray assignment) {
  (void)owner;
  jsize length = (*env)->GetArrayLength(env, assignment);
  char *owned_by_environment = calloc((size_t)length + 1, 1);
  if (owned_by_environment == NULL) return;
  (*env)->GetByteArrayRegion(env, assignment, 0, length, (jbyte *)owned_by_environment);
  putenv(owned_by_environment);
}

JNIEXPORT jint JNICALL PROCESS(divertOutput)(JNIEnv *env, jclass owner) {
  (void)env, (void)owner;
  int ends[2];
  if (pipe(ends) || dup2(ends[1], STDOUT_FILENO) < 0 || dup2(ends[1], STDERR_FILENO) < 0) return -1;
  close(ends[1]);
  return ends[0];
}

JNIEXPORT jboolean JNICALL PROCESS(dropOutput)(JNIEnv *env, jclass owner, jint pipe_end) {
  (void)env, (void)owner;
  char text[4096];
  ssize_t count;
  while ((count = read(pipe_end, text, sizeof text)) < 0 && errno == EINTR) {
  }
  return count > 0;
}

JNIEXPORT jint JNICALL PROCESS(backend)(JNIEnv *env, jclass owner) {
  (void)env, (void)owner;
  return (jint)genet_backend();
}

JNIEXPORT jstring JNICALL PROCESS(awaitedKey)(JNIEnv *env, jclass owner) {
  (void)owner;
  const char *name = genet_awaited_key();
  return name == NULL ? NULL : (*env)->NewStringUTF(env, name);
}

JNIEXPORT void JNICALL PROCESS(unlockMount)(JNIEnv *env, jclass owner, jbyteArray provisioned) {
  (void)owner;
  uint8_t key[KEY_BYTES];
  (*env)->GetByteArrayRegion(env, provisioned, 0, KEY_BYTES, (jbyte *)key);
  if (!(*env)->ExceptionCheck(env)) genet_unlock_mount(key);
  explicit_bzero(key, sizeof key);
}

JNIEXPORT void JNICALL PROCESS(keyRequest)(JNIEnv *env, jclass owner, jbyteArray target) {
  (void)owner;
  struct key_request request = genet_key_request();
  (*env)->SetByteArrayRegion(env, target, 0, sizeof request, (jbyte *)&request);
}

JNIEXPORT jstring JNICALL PROCESS(sealingKey)(JNIEnv *env, jclass owner, jbyteArray untrusted,
                                              jbyteArray target) {
  (void)owner;
  struct key_request request;
  uint8_t key[KEY_BYTES];
  (*env)->GetByteArrayRegion(env, untrusted, 0, sizeof request, (jbyte *)&request);
  if ((*env)->ExceptionCheck(env)) return NULL;
  const char *obstacle = genet_sealing_key(&request, key);
  if (obstacle != NULL) return (*env)->NewStringUTF(env, obstacle);
  (*env)->SetByteArrayRegion(env, target, 0, KEY_BYTES, (jbyte *)key);
  explicit_bzero(key, sizeof key);
  return NULL;
}

JNIEXPORT jint JNICALL Java_dev_genet_internal_wire_Secrecy_labelOfFile(JNIEnv *env, jclass owner,
                                                                        jint fd, jint written) {
  (void)env, (void)owner;
  return genet_file_label(fd, written);
}
