/* Tells JniMisses of each JNI lookup that fails. Without JVMTI, that takes a change to the JVM's table of functions. */
#include <jni.h>
#include <stdatomic.h>
#include <unistd.h>

#include "descriptors.h"

#define MISSES(name) Java_dev_genet_internal_enclave_JniMisses_##name

static struct JNINativeInterface_ jvm;
static jclass misses;
static jmethodID check;

/* Leaves the JVM's own exception pending, unless the check throws another. */
static void report(JNIEnv *env, jclass type, const char *name, const char *descriptor) {
  jthrowable failure = jvm.ExceptionOccurred(env);
  if (failure == NULL || name == NULL || descriptor == NULL) return;
  jvm.ExceptionClear(env);
  jstring name_text = jvm.NewStringUTF(env, name);
  jstring descriptor_text = name_text == NULL ? NULL : jvm.NewStringUTF(env, descriptor);
  if (descriptor_text != NULL) jvm.CallStaticVoidMethod(env, misses, check, type, name_text, descriptor_text);
  if (!jvm.ExceptionCheck(env)) jvm.Throw(env, failure);
  jvm.DeleteLocalRef(env, descriptor_text);
  jvm.DeleteLocalRef(env, name_text);
  jvm.DeleteLocalRef(env, failure);
}

static jclass JNICALL watched_FindClass(JNIEnv *env, const char *name) {
  jclass found = jvm.FindClass(env, name);
  if (found == NULL) report(env, NULL, name, "");
  return found;
}

#define WATCH(result, lookup)                                                                            \
  static result JNICALL watched_##lookup(JNIEnv *env, jclass type, const char *name, const char *descriptor) { \
    result found = jvm.lookup(env, type, name, descriptor);                                              \
    if (found == NULL) report(env, type, name, descriptor);                                              \
    return found;                                                                                        \
  }

WATCH(jmethodID, GetMethodID)
WATCH(jmethodID, GetStaticMethodID)
WATCH(jfieldID, GetFieldID)
WATCH(jfieldID, GetStaticFieldID)

JNIEXPORT void JNICALL MISSES(listen)(JNIEnv *env, jclass owner) {
  /* All threads share this table, which HotSpot keeps writable for JVMTI's SetJNIFunctionTable. */
  struct JNINativeInterface_ *table = (struct JNINativeInterface_ *)*env;
  misses = table->NewGlobalRef(env, owner);
  check = table->GetStaticMethodID(env, owner, "check", "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)V");
  if (check == NULL) return;
  jvm = *table;
  table->FindClass = watched_FindClass;
  table->GetMethodID = watched_GetMethodID;
  table->GetStaticMethodID = watched_GetStaticMethodID;
  table->GetFieldID = watched_GetFieldID;
  table->GetStaticFieldID = watched_GetStaticFieldID;
}

/* The host reads them only if the process ends, and only up to their zero. */
JNIEXPORT void JNICALL MISSES(leaveLastWords)(JNIEnv *env, jclass owner, jbyteArray words) {
  (void)owner;
  static atomic_flag written = ATOMIC_FLAG_INIT;
  jbyte text[LAST_WORDS_BYTES];
  jsize length = jvm.GetArrayLength(env, words);
  if (length > (jsize)sizeof text) length = sizeof text;
  jvm.GetByteArrayRegion(env, words, 0, length, text);
  if (!atomic_flag_test_and_set(&written) && write(FD_LAST_WORDS, text, (size_t)length) < 0) _exit(2);
}
