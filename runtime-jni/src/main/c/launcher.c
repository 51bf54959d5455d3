/* The enclave's process: checks its folder against the signed list, then creates the JVM. */
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <jni.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "descriptors.h"
#include "integrity.h"
#include "refuse.h"

#define FOLDER_PLACEHOLDER "${folder}"
#define MAIN_CLASS "dev/genet/internal/enclave/EnclaveMain"

enum { MOST_OPTIONS = 64, SECONDS_FOR_SHUTDOWN_HOOKS = 1 };

typedef jint create_vm_function(JavaVM **, void **, void *);

static void close_inherited_descriptors(void) {
  for (int fd = FD_MEMORY; fd < FD_FIRST_FREE; fd++) fcntl(fd, F_SETFD, FD_CLOEXEC);
  DIR *open_files = opendir("/proc/self/fd");
  if (open_files == NULL) return;
  for (struct dirent *entry; (entry = readdir(open_files)) != NULL;) {
    int fd = atoi(entry->d_name);
    if (fd >= FD_FIRST_FREE && fd != dirfd(open_files)) close(fd);
  }
  closedir(open_files);
}

static void load_system_libraries(const char *folder) {
  char *rest = read_text(folder, "runtime/genet/system-libraries.txt");
  for (char *name; (name = strsep(&rest, "\n")) != NULL && *name != '\0';) {
    if (dlopen(name, RTLD_LAZY) == NULL) {
      refuse("The enclave's JVM needs the system library %s: %s. Install it, or partition with a "
             "JDK built for this system.", name, dlerror());
    }
  }
}

static jint read_options(const char *folder, JavaVMOption options[MOST_OPTIONS]) {
  char *rest = read_text(folder, "runtime/genet/jvm-options.txt");
  jint count = 0;
  for (char *line; (line = strsep(&rest, "\n")) != NULL && *line != '\0';) {
    if (count == MOST_OPTIONS) refuse("jvm-options.txt has too many lines.");
    char *placeholder = strstr(line, FOLDER_PLACEHOLDER);
    if (placeholder != NULL) {
      line = formatted("%.*s%s%s", (int)(placeholder - line), line, folder,
                       placeholder + strlen(FOLDER_PLACEHOLDER));
    }
    options[count++] = (JavaVMOption){.optionString = line};
  }
  return count;
}

static void *run_jvm(void *folder) {
  void *library = dlopen(formatted("%s/runtime/lib/server/libjvm.so", (char *)folder),
                         RTLD_NOW | RTLD_GLOBAL);
  if (library == NULL) {
    refuse("The enclave's JVM does not fit this system: %s. Partition with a JDK built for it.",
           dlerror());
  }
  create_vm_function *create_vm = (create_vm_function *)dlsym(library, "JNI_CreateJavaVM");
  JavaVMOption options[MOST_OPTIONS];
  JavaVMInitArgs arguments = {JNI_VERSION_10, read_options(folder, options), options, JNI_FALSE};
  JavaVM *vm;
  JNIEnv *env;
  if (create_vm == NULL || create_vm(&vm, (void **)&env, &arguments) != JNI_OK) {
    refuse("The enclave's JVM could not be created. Check the Jvm rule in genet.xml.");
  }
  jclass main_class = (*env)->FindClass(env, MAIN_CLASS);
  jmethodID serve = main_class ? (*env)->GetStaticMethodID(env, main_class, "serve", "()V") : NULL;
  if (serve != NULL) (*env)->CallStaticVoidMethod(env, main_class, serve);
  (*env)->ExceptionDescribe(env);
  refuse("The enclave's runtime failed; standard error has the details.");
}

int main(int count, char **arguments) {
  if (count != 3) refuse("The launcher is started by host.jar.");
  char *folder = arguments[1];
  close_inherited_descriptors();
  signal(SIGPIPE, SIG_IGN);
  clearenv();
  setenv("LC_ALL", "C.UTF-8", 1);
#ifdef M_ARENA_MAX
  /* glibc would reserve 64 MB eight times for each core, and a container may count that. */
  mallopt(M_ARENA_MAX, 4);
#endif

  check_folder(folder, arguments[2]);
  load_system_libraries(folder);

  /* HotSpot cannot guard the first thread's stack, so it gets a thread of its own. */
  pthread_t jvm;
  if (pthread_create(&jvm, NULL, run_jvm, folder)) refuse("Cannot start the JVM's thread.");

  /* However stuck the JVM may be, this process does not outlive the host. */
  struct pollfd host = {.fd = FD_BELL_IN, .events = 0};
  while (poll(&host, 1, -1) <= 0) {
  }
  sleep(SECONDS_FOR_SHUTDOWN_HOOKS);
  _exit(0);
}
