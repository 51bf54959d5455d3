/* What the enclave needs of its own process that Java does not offer. */
#include <jni.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "descriptors.h"

#define PROCESS(name) Java_dev_genet_internal_enclave_OwnProcess_##name

/* Allocates nothing on the Java heap, which may be full. */
JNIEXPORT void JNICALL PROCESS(die)(JNIEnv *env, jclass owner, jbyteArray reason) {
  (void)owner;
  jbyte text[4096];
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
