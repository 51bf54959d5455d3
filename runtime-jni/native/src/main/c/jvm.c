#include "jvm.h"

#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>

#include "fatal.h"
#include "integrity.h"
#include "policy.h"
#include "refuse.h"

#define FOLDER_PLACEHOLDER "${folder}"
#define MAIN_CLASS "dev/genet/internal/enclave/EnclaveMain"

enum { MOST_OPTIONS = 64 };

typedef jint create_vm_function(JavaVM **, void **, void *);

static JavaVMOption options[MOST_OPTIONS];
static jint option_count;
static void *library;

void load_system_libraries(const char *folder) {
  char *rest = read_text(folder, "runtime/genet/system-libraries.txt");
  for (char *name; (name = strsep(&rest, "\n")) != NULL && *name != '\0';) {
    if (dlopen(name, RTLD_LAZY) == NULL) {
      refuse("The enclave's JVM needs the system library %s: %s. Install it, or partition with a "
             "JDK built for this system. [GEN511]", name, dlerror());
    }
  }
}

static void add_hook(char *option, void *function) {
  if (option_count == MOST_OPTIONS) refuse("jvm-options.txt has too many lines. [GEN504]");
  options[option_count++] = (JavaVMOption){option, function};
}

static void add_option(char *option) { add_hook(option, NULL); }

static void read_options(const char *folder) {
  char *rest = read_text(folder, "runtime/genet/jvm-options.txt");
  for (char *line; (line = strsep(&rest, "\n")) != NULL && *line != '\0';) {
    char *placeholder = strstr(line, FOLDER_PLACEHOLDER);
    if (placeholder != NULL) {
      line = formatted("%.*s%s%s", (int)(placeholder - line), line, folder,
                       placeholder + strlen(FOLDER_PLACEHOLDER));
    }
    add_option(line);
  }
}

void load_jvm(const char *folder) {
  library = dlopen(formatted("%s/" JVM_LIBRARY, folder), RTLD_NOW | RTLD_GLOBAL);
  if (library == NULL) {
    refuse("The enclave's JVM does not fit this system: %s. Partition with a JDK built for it. [GEN511]",
           dlerror());
  }
}

static void *run_jvm(void *folder) {
  create_vm_function *create_vm = (create_vm_function *)dlsym(library, "JNI_CreateJavaVM");
  JavaVMInitArgs arguments = {JNI_VERSION_10, option_count, options, JNI_FALSE};
  JavaVM *vm;
  JNIEnv *env;
  if (create_vm == NULL || create_vm(&vm, (void **)&env, &arguments) != JNI_OK) refuse_uncreated_jvm();
  watch_for_crashes(folder);
  /* HotSpot's own dump would print the names of threads, which may hold the application's data. */
  signal(SIGQUIT, SIG_IGN);
  jclass main_class = (*env)->FindClass(env, MAIN_CLASS);
  jmethodID serve = main_class ? (*env)->GetStaticMethodID(env, main_class, "serve", "()V") : NULL;
  if (serve != NULL) (*env)->CallStaticVoidMethod(env, main_class, serve);
  (*env)->ExceptionDescribe(env);
  refuse("The enclave's runtime failed; standard error has the details. [GEN653]");
}

void start_jvm(const char *folder, const char *temporary_folder) {
  add_hook("vfprintf", (void *)print_for_jvm);
  add_hook("abort", (void *)explain_abort);
  read_options(folder);
  if (temporary_folder != NULL) add_option(formatted("-Djava.io.tmpdir=%s", temporary_folder));
  if (policy.backend != PROCESS) {
    /* Gramine's enclave knows no users. */
    add_option("-Duser.name=enclave");
    add_option("-Duser.home=/genet/work");
  }
  /* HotSpot cannot guard the first thread's stack. */
  pthread_t jvm;
  if (pthread_create(&jvm, NULL, run_jvm, (void *)folder)) refuse("Cannot start the JVM's thread. [GEN514]");
}
