#include "inside_gramine.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../folders.h"
#include "../integrity.h"
#include "../jvm.h"
#include "../refuse.h"
#include "kept.h"

#define LIBRARIES "runtime/gramine/lib/lib"

enum { CHUNK_BYTES = 1 << 20 };

static const char *jvm_loaded_from, *jvm_among_copies;

static void copy_file(const char *from, const char *to, off_t size, char *chunk) {
  int original = open(from, O_RDONLY);
  if (original < 0) refuse_reading(from);
  int copy = make_folders(dirname(formatted("%s", to)), 0755) ? -1 : open(to, O_WRONLY | O_CREAT, 0555);
  if (copy < 0 || ftruncate(copy, size)) refuse_copy(from);
  for (ssize_t count; size > 0; size -= count) {
    errno = ENODATA; /* for a file that is too short */
    count = read(original, chunk, CHUNK_BYTES);
    if (count <= 0) refuse_reading(from);
    if (write(copy, chunk, (size_t)count) != count) refuse_copy(from);
  }
  close(original);
  close(copy);
}

void copy_build(const char *folder, const char *copy) {
  char *chunk = zeroed(CHUNK_BYTES);
  char *rest = read_text(folder, "runtime/gramine/listing.txt");
  for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
    char *name;
    off_t size = strtoll(line, &name, 10);
    if (name++ == line) continue; /* the header, or a folder */
    char *path = formatted("%s/%s", folder, name);
    if (strcmp(name, JVM_LIBRARY) == 0) {
      jvm_loaded_from = path;
      jvm_among_copies = formatted("%s/%s", copy, name);
    } else if (is_needed_by_jvm(name)) {
      copy_file(path, formatted("%s/%s", copy, name), size, chunk);
    }
    /* One that does not load now would not load later. */
    if (strncmp(name, LIBRARIES, strlen(LIBRARIES)) == 0) dlopen(path, RTLD_LAZY);
  }
  free(chunk);
}

const char *name_among_copies(const char *path) {
  return path != NULL && jvm_loaded_from != NULL && strcmp(path, jvm_loaded_from) == 0 ? jvm_among_copies : NULL;
}
