#include "fatal.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <ucontext.h>
#include <unwind.h>

#include "refuse.h"

struct fault {
  int signal;
  void *instruction;
};

enum { MOST_FRAMES = 6 };

struct frames {
  char text[1024];
  int count;
  bool past_handlers;
};

static char early_output[1024];
static const char *_Atomic own_folder; /* NULL until the JVM exists */
static struct sigaction hotspots[NSIG];
static _Thread_local struct fault being_handled;

int print_for_jvm(FILE *stream, const char *format, va_list arguments) {
  if (own_folder == NULL) {
    va_list again;
    va_copy(again, arguments);
    size_t used = strlen(early_output);
    vsnprintf(early_output + used, sizeof early_output - used, format, again);
    va_end(again);
  }
  return vfprintf(stream, format, arguments);
}

void refuse_uncreated_jvm(void) {
  for (char *end; (end = strchr(early_output, '\n')) != NULL;) *end = end[1] == '\0' ? '\0' : ' ';
  refuse("The enclave's JVM could not be created (%s). If memory is what it lacks, lower <Jvm heap=\"...\"/> "
         "in genet.xml, or raise the limits on memory and address space (ulimit -v). [GEN514]",
         *early_output != '\0' ? early_output : "it gave no reason");
}

/* Another library's name is one that the program chose, perhaps from its data. */
static const char *name_of(const Dl_info *library) {
  const char *name = basename(library->dli_fname);
  if (strncmp(library->dli_fname, own_folder, strlen(own_folder)) == 0) return name;
  return strcmp(name, "libc.so.6") == 0 ? "the C library" : "a library that the program loaded";
}

/* Adds nothing but places in code. Returns false outside any library. */
static bool add_frame(struct frames *frames, void *instruction) {
  Dl_info library;
  if (!dladdr(instruction, &library)) return false;
  size_t used = strlen(frames->text);
  bool is_named = library.dli_sname != NULL;
  snprintf(frames->text + used, sizeof frames->text - used, "%s%s (%.100s+%td)", used == 0 ? "" : ", called from ",
           name_of(&library), is_named ? library.dli_sname : "its start",
           (char *)instruction - (char *)(is_named ? library.dli_saddr : library.dli_fbase));
  frames->count++;
  return true;
}

/* The frames of the handlers come first, then the failing one, and then its callers up to Java's code. */
static _Unwind_Reason_Code add_caller(struct _Unwind_Context *context, void *found) {
  struct frames *frames = found;
  void *instruction = (void *)(uintptr_t)_Unwind_GetIP(context);
  if (!frames->past_handlers) {
    frames->past_handlers = instruction == being_handled.instruction;
    return _URC_NO_REASON;
  }
  return frames->count < MOST_FRAMES && add_frame(frames, instruction) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static const char *failing_frames(void) {
  static _Thread_local struct frames frames;
  /* On a damaged stack the unwinder faults too, and HotSpot then comes here again. */
  if (frames.count > 0) return frames.text;
  if (!add_frame(&frames, being_handled.instruction)) return "code outside any library";
  _Unwind_Backtrace(add_caller, &frames);
  return frames.text;
}

void explain_abort(void) {
  if (own_folder == NULL) refuse_uncreated_jvm();
  int signal = being_handled.signal;
  if (signal == 0) {
    refuse("Its JVM gave up, as it does when the system refuses it memory, or after a fault of its own. "
           "Raise the limits on memory and address space (ulimit -v), or lower <Jvm heap=\"...\"/> in genet.xml."
           " [GEN651]");
  }
  refuse("%s in %s. Look for the fault in the program's native libraries or its use "
         "of Unsafe, by running it unpartitioned, where the JVM writes a crash report. [GEN652]",
         signal == SIGABRT   ? "Native code in it aborted: SIGABRT"
         : signal == SIGSEGV ? "It crashed in native code: SIGSEGV"
         : signal == SIGBUS  ? "It crashed in native code: SIGBUS"
         : signal == SIGILL  ? "It crashed in native code: SIGILL"
                             : "It crashed in native code: SIGFPE",
         failing_frames());
}

/* Most faults are HotSpot's own doing, and its handler returns from those. */
static void on_fault(int signal, siginfo_t *details, void *context) {
  struct fault outer = being_handled;
#if defined(__x86_64__)
  being_handled = (struct fault){signal, (void *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP]};
#else
  being_handled = (struct fault){signal, (void *)((ucontext_t *)context)->uc_mcontext.pc};
#endif
  if (signal == SIGABRT) explain_abort();
  hotspots[signal].sa_sigaction(signal, details, context);
  being_handled = outer;
}

void watch_for_crashes(const char *folder) {
  own_folder = formatted("%s/runtime/", folder);
  for (const int *signal = (int[]){SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, 0}; *signal != 0; signal++) {
    sigaction(*signal, NULL, &hotspots[*signal]);
    struct sigaction wrapped = hotspots[*signal];
    wrapped.sa_sigaction = on_fault;
    wrapped.sa_flags |= SA_SIGINFO;
    sigaction(*signal, &wrapped, NULL);
  }
}
