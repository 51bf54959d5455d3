/* Frees the channel library, in the host, from the file that it was loaded from. */
#include <fcntl.h>
#include <jni.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The loader knows a library by its inode's number, which no other file may get while it is loaded. */
static void *pin = MAP_FAILED;

__attribute__((destructor)) static void unpin(void) {
  if (pin != MAP_FAILED) munmap(pin, 1);
}

static uintptr_t page_of(uintptr_t address) { return address & -(uintptr_t)getpagesize(); }

/* One step swaps the pages, so the code that does this can be among them. */
static void replace_with_copy(uintptr_t from, size_t bytes, int protection) {
  char *start = (char *)page_of(from);
  size_t length = page_of(from + bytes + (size_t)getpagesize() - 1) - (uintptr_t)start;
  char *copy = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (copy == MAP_FAILED) return;
  memcpy(copy, start, length);
  __builtin___clear_cache(copy, copy + length);
  if (mprotect(copy, length, protection) ||
      mremap(copy, length, length, MREMAP_MAYMOVE | MREMAP_FIXED, start) == MAP_FAILED) {
    munmap(copy, length);
  }
}

static int detach_if_own(struct dl_phdr_info *library, size_t size, void *own_dynamic_section) {
  (void)size;
  const ElfW(Phdr) *first = library->dlpi_phdr, *end = first + library->dlpi_phnum, *segment = first;
  while (segment < end && (void *)(library->dlpi_addr + segment->p_vaddr) != own_dynamic_section) segment++;
  if (segment == end) return 0;
  int file = open(library->dlpi_name, O_RDONLY | O_CLOEXEC);
  pin = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, file, 0);
  close(file);
  for (segment = first; segment < end; segment++) {
    uintptr_t start = library->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD) {
      replace_with_copy(start, segment->p_memsz,
                        PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                            (segment->p_flags & PF_X ? PROT_EXEC : 0));
    } else if (segment->p_type == PT_GNU_RELRO) {
      mprotect((void *)page_of(start), page_of(start + segment->p_memsz) - page_of(start), PROT_READ);
    }
  }
  return 1;
}

/* Truncating a file takes even a process's private pages of it away. No other thread is in here yet. */
JNIEXPORT void JNICALL Java_dev_genet_internal_host_ChannelLibrary_detach(JNIEnv *env, jclass owner) {
  (void)env, (void)owner;
  dl_iterate_phdr(detach_if_own, _DYNAMIC);
}
