#include "refuse.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "descriptors.h"

void refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char words[LAST_WORDS_BYTES];
  vsnprintf(words, sizeof words, format, arguments);
  va_end(arguments);
  /* With the zero, which parts these words from those of another thread. */
  _exit(syscall(SYS_write, FD_LAST_WORDS, words, strlen(words) + 1) < 0 ? 2 : 1);
}

void refuse_reading(const char *path) { refuse("Cannot read %s: %s. " RESTORE " [GEN504]", path, strerror(errno)); }

void refuse_copy(const char *path) {
  refuse("It cannot keep %s in memory: %s. Raise the limits on memory, open files and file size. [GEN514]", path,
         strerror(errno));
}

void *zeroed(size_t bytes) {
  void *memory = calloc(bytes > 0 ? bytes : 1, 1);
  if (memory == NULL) refuse("The launcher ran out of memory. [GEN514]");
  return memory;
}

char *formatted(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text;
  if (vasprintf(&text, format, arguments) < 0) refuse("The launcher ran out of memory. [GEN514]");
  va_end(arguments);
  return text;
}
