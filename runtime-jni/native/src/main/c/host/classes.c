/* Asks the host's JVM about a class. JNI checks no access. */

#include <jni.h>

JNIEXPORT jboolean JNICALL Java_dev_genet_internal_host_ChannelLibrary_isInitialized(JNIEnv *env, jclass owner,
                                                                                     jclass type) {
  (void)owner;
  int has_modules = (*env)->GetVersion(env) > JNI_VERSION_1_8;
  jclass unsafe = (*env)->FindClass(env, has_modules ? "jdk/internal/misc/Unsafe" : "sun/misc/Unsafe");
  if (unsafe == NULL) return JNI_FALSE;
  jfieldID instance = (*env)->GetStaticFieldID(env, unsafe, "theUnsafe",
                                               has_modules ? "Ljdk/internal/misc/Unsafe;" : "Lsun/misc/Unsafe;");
  if (instance == NULL) return JNI_FALSE;
  jmethodID is_due = (*env)->GetMethodID(env, unsafe, "shouldBeInitialized", "(Ljava/lang/Class;)Z");
  if (is_due == NULL) return JNI_FALSE;
  return !(*env)->CallBooleanMethod(env, (*env)->GetStaticObjectField(env, unsafe, instance), is_due, type);
}
