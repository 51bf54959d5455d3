/* SHA-256 for the host, whose JVM would still be interpreting its own. */
#include <jni.h>

#include "../sha256.h"

JNIEXPORT jstring JNICALL Java_dev_genet_internal_host_ChannelLibrary_sha256(JNIEnv *env, jclass owner,
                                                                             jbyteArray array) {
  (void)owner;
  jbyte *bytes = (*env)->GetByteArrayElements(env, array, NULL);
  if (bytes == NULL) return NULL;
  char hex[SHA256_HEX + 1];
  sha256_hex(bytes, (size_t)(*env)->GetArrayLength(env, array), hex);
  (*env)->ReleaseByteArrayElements(env, array, bytes, JNI_ABORT);
  return (*env)->NewStringUTF(env, hex);
}
