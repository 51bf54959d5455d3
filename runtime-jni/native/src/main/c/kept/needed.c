#include "needed.h"

#include <elf.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool read_at(int fd, void *target, size_t length, uint64_t at) {
  return pread(fd, target, length, (off_t)at) == (ssize_t)length;
}

/* Finds a segment of this type. A loaded one must also hold the address. */
static bool find_segment(int fd, uint32_t type, uint64_t address, Elf64_Phdr *segment) {
  Elf64_Ehdr header;
  if (!read_at(fd, &header, sizeof header, 0) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_ident[EI_CLASS] != ELFCLASS64) {
    return false;
  }
  for (unsigned i = 0; i < header.e_phnum; i++) {
    if (read_at(fd, segment, sizeof *segment, header.e_phoff + i * sizeof *segment) &&
        segment->p_type == type && (type != PT_LOAD || address - segment->p_vaddr < segment->p_filesz)) {
      return true;
    }
  }
  return false;
}

/* Moves on to the next entry of the dynamic section that has this tag. */
static bool next_entry(int fd, uint64_t *at, int64_t tag, uint64_t *value) {
  for (Elf64_Dyn entry; read_at(fd, &entry, sizeof entry, *at) && entry.d_tag != DT_NULL;) {
    *at += sizeof entry;
    *value = entry.d_un.d_val;
    if (entry.d_tag == tag) return true;
  }
  return false;
}

/* A copy's origin is /proc/self/fd. Above that, a number names a process, which the loader would try to load. */
static int stay_at_origin(int copy, uint64_t at, int64_t tag, uint64_t strings) {
  for (uint64_t offset; next_entry(copy, &at, tag, &offset);) {
    char paths[PATH_MAX + 1] = "";
    if (pread(copy, paths, PATH_MAX, (off_t)(strings + offset)) < 0) return -1;
    for (char *path = paths; (path = strstr(path, "ORIGIN")) != NULL;) {
      for (; *path != ':' && *path != '\0'; path++) {
        if (strncmp(path, "/..", 3) == 0) path[2] = '/';
      }
    }
    if (pwrite(copy, paths, strlen(paths), (off_t)(strings + offset)) < 0) return -1;
  }
  return 0;
}

int renumber_needed(int copy, library_finder *find, const void *context) {
  Elf64_Phdr dynamic, loaded;
  if (!find_segment(copy, PT_DYNAMIC, 0, &dynamic)) return 0;
  uint64_t at = dynamic.p_offset, strings, offset;
  if (!next_entry(copy, &at, DT_STRTAB, &strings) || !find_segment(copy, PT_LOAD, strings, &loaded)) return 0;
  strings += loaded.p_offset - loaded.p_vaddr;
  if (stay_at_origin(copy, dynamic.p_offset, DT_RPATH, strings) < 0 ||
      stay_at_origin(copy, dynamic.p_offset, DT_RUNPATH, strings) < 0) {
    return -1;
  }
  for (at = dynamic.p_offset; next_entry(copy, &at, DT_NEEDED, &offset);) {
    char name[NAME_MAX + 1] = "", number[16];
    if (pread(copy, name, NAME_MAX, (off_t)(strings + offset)) < 0) return -1;
    int fd = find(context, name);
    size_t length = (size_t)snprintf(number, sizeof number, "%d", fd);
    /* The rest of the name stays, since a linker lets strings share their ends. */
    if (fd >= 0 && length <= strlen(name) && pwrite(copy, number, length + 1, (off_t)(strings + offset)) < 0) {
      return -1;
    }
  }
  return 0;
}
