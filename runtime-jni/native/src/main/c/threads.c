/* Reaches the private parts of java.lang that ThreadState.java and Ending.java need. JNI checks no access. */
#include <jni.h>

#define ENCLAVE(name) Java_dev_genet_internal_enclave_##name
#define MAP "java/lang/ThreadLocal$ThreadLocalMap"

/* A JDK that lacks the field makes this throw. */
static jobject field_of(JNIEnv *env, jobject holder, const char *owner, const char *name, const char *type) {
  jclass declaring = holder == NULL ? NULL : (*env)->FindClass(env, owner);
  jfieldID field = declaring == NULL ? NULL : (*env)->GetFieldID(env, declaring, name, type);
  return field == NULL ? NULL : (*env)->GetObjectField(env, holder, field);
}

JNIEXPORT jobject JNICALL ENCLAVE(ThreadState_threadLocals)(JNIEnv *env, jclass owner, jobject thread,
                                                            jboolean inheritable) {
  (void)owner;
  const char *name = inheritable ? "inheritableThreadLocals" : "threadLocals";
  jobject map = field_of(env, thread, "java/lang/Thread", name, "L" MAP ";");
  return field_of(env, map, MAP, "table", "[L" MAP "$Entry;");
}

JNIEXPORT void JNICALL ENCLAVE(Ending_runShutdownHooks)(JNIEnv *env, jclass owner) {
  (void)owner;
  jclass shutdown = (*env)->FindClass(env, "java/lang/Shutdown");
  jmethodID method = shutdown == NULL ? NULL : (*env)->GetStaticMethodID(env, shutdown, "shutdown", "()V");
  if (method != NULL) (*env)->CallStaticVoidMethod(env, shutdown, method);
}
