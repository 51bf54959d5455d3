#include "refuse.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "descriptors.h"

void refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vdprintf(FD_LAST_WORDS, format, arguments);
  va_end(arguments);
  _exit(1);
}

void *zeroed(size_t bytes) {
  void *memory = calloc(bytes > 0 ? bytes : 1, 1);
  if (memory == NULL) refuse("The launcher ran out of memory.");
  return memory;
}

char *formatted(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text;
  if (vasprintf(&text, format, arguments) < 0) refuse("The launcher ran out of memory.");
  va_end(arguments);
  return text;
}
