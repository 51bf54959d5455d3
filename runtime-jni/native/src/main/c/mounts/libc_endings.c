/*
 * libc's functions that end the process without exit's handlers, as HotSpot does after a crash or
 * when its heap is full. What the program has put into mapped files is stored first.
 */
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "descriptor.h"
#include "host.h"
#include "interpose.h"

enum { SECONDS_TO_SAVE = 10 };

static sem_t ending, saved;
static _Atomic bool watched;

/* It has a thread of its own, since the one that ends the process may hold any lock. */
static void *save_at_the_end(void *unused) {
  while (sem_wait(&ending)) {
  }
  save_open_files();
  sem_post(&saved);
  return unused;
}

void save_at_any_end(void) {
  pthread_t saver;
  if (watched) return;
  sem_init(&ending, 0, 0);
  sem_init(&saved, 0, 0);
  watched = pthread_create(&saver, NULL, save_at_the_end, NULL) == 0;
}

static void await_saving(void) {
  if (!watched) return;
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  deadline.tv_sec += SECONDS_TO_SAVE;
  sem_post(&ending);
  while (sem_timedwait(&saved, &deadline) && errno == EINTR) {
  }
}

static _Noreturn void on_immediate_exit(int status) {
  await_saving();
  for (;;) syscall(SYS_exit_group, status);
}
INTERPOSE(on_immediate_exit, _exit);

static _Noreturn void on_abort(void) {
  await_saving();
  ORIGINAL(abort);
  original();
  __builtin_unreachable();
}
INTERPOSE(on_abort, abort);
