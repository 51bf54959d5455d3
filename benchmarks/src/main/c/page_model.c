/* Preloaded into a JVM, this records the pages of the heap and of the collector's tables that are
 * really touched, and counts the misses of an LRU cache of CACHE_KB. HEAP_MB is the heap's size.
 *
 * Only the pages of a small window are accessible, so any other access traps and is recorded.
 * An access inside the window goes unseen, which blurs the order of use by the window's size. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE = 4096, WINDOW = 2048, MOST_RANGES = 16, MOST_PAGES = 1 << 19 };

static struct range { char *start; size_t bytes; int first_page; } ranges[MOST_RANGES];
static int range_count;
static bool tables_are_over;

/* The cache is a ring through these, most recent first. Page 0 is its head. */
static struct page { int older, newer; bool cached; } pages[MOST_PAGES];
static int page_count = 1;
static long cached_count, cache_pages;

static char *window[WINDOW];
static unsigned window_next;
static long collector_misses, other_misses;
static atomic_flag busy = ATOMIC_FLAG_INIT;
static struct sigaction of_jvm;

static long setting(const char *name) {
  const char *text = getenv(name);
  if (text == NULL) abort();
  return atol(text);
}

static int page_at(const char *address) {
  for (struct range *range = ranges; range < ranges + range_count; range++) {
    if (address >= range->start && address < range->start + range->bytes) {
      return range->first_page + (int)((address - range->start) / PAGE);
    }
  }
  return 0;
}

static void evict(int page) {
  pages[pages[page].newer].older = pages[page].older;
  pages[pages[page].older].newer = pages[page].newer;
  pages[page].cached = false;
  cached_count--;
}

/* Returns whether it missed. */
static bool use(int page) {
  bool missed = !pages[page].cached;
  if (!missed) evict(page);
  if (cached_count == cache_pages) evict(pages[0].newer);
  pages[page] = (struct page){.older = pages[0].older, .newer = 0, .cached = true};
  pages[pages[0].older].newer = page;
  pages[0].older = page;
  cached_count++;
  return missed;
}

/* Both collectors work in the VM thread alone. */
static bool is_collector(void) {
  char name[16];
  return prctl(PR_GET_NAME, name) == 0 && strcmp(name, "VM Thread") == 0;
}

static void on_fault(int signal, siginfo_t *info, void *context) {
  int page = page_at(info->si_addr);
  if (page == 0) {
    of_jvm.sa_sigaction(signal, info, context);
    return;
  }
  while (atomic_flag_test_and_set(&busy)) continue;
  if (use(page)) ++*(is_collector() ? &collector_misses : &other_misses);
  char **slot = &window[window_next++ % WINDOW];
  if (*slot != NULL) mprotect(*slot, PAGE, PROT_NONE);
  *slot = (char *)((uintptr_t)info->si_addr & -(uintptr_t)PAGE);
  if (mprotect(*slot, PAGE, PROT_READ | PROT_WRITE) != 0) abort();
  atomic_flag_clear(&busy);
}

int sigaction(int signal, const struct sigaction *action, struct sigaction *old) {
  int (*real)(int, const struct sigaction *, struct sigaction *) = dlsym(RTLD_NEXT, "sigaction");
  if (signal != SIGSEGV || action == NULL) return real(signal, action, old);
  struct sigaction own = of_jvm = *action;
  own.sa_sigaction = on_fault;
  return real(signal, &own, old);
}

/* HotSpot reserves the heap, then the collector's tables, then the far larger class space. */
static void note_reservation(char *start, size_t bytes) {
  size_t heap_bytes = (size_t)setting("HEAP_MB") << 20;
  if (range_count > 0 && bytes > heap_bytes / 8) tables_are_over = true;
  if (tables_are_over || (range_count == 0 && (bytes != heap_bytes || (uintptr_t)start >> 32))) return;
  if (range_count == MOST_RANGES || page_count + bytes / PAGE > MOST_PAGES) abort();
  cache_pages = setting("CACHE_KB") * 1024 / PAGE;
  ranges[range_count] = (struct range){start, bytes, page_count};
  range_count++;
  page_count += (int)(bytes / PAGE);
}

void *mmap(void *wanted, size_t bytes, int protection, int flags, int file, off_t offset) {
  if ((flags & MAP_FIXED) && page_at(wanted) != 0) protection = PROT_NONE;
  char *start = (char *)syscall(SYS_mmap, wanted, bytes, protection, flags, file, offset);
  if (start != MAP_FAILED && protection == PROT_NONE && !(flags & MAP_FIXED)) note_reservation(start, bytes);
  return start;
}

void *mmap64(void *wanted, size_t bytes, int protection, int flags, int file, off_t offset) {
  return mmap(wanted, bytes, protection, flags, file, offset);
}

__attribute__((destructor)) static void report(void) {
  if (range_count > 0) {
    dprintf(STDOUT_FILENO, "misses %ld collecting, %ld otherwise, of %d pages in %d ranges\n",
            collector_misses, other_misses, page_count - 1, range_count);
  }
}
